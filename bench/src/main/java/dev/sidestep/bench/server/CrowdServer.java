package dev.sidestep.bench.server;

import dev.sidestep.bench.Crowd;
import dev.sidestep.ecs.Game;
import dev.sidestep.movement.ArenaRules;
import dev.sidestep.movement.MovementRules;
import dev.sidestep.movement.level.SpawnPoint;
import dev.sidestep.netcode.Cell;
import dev.sidestep.netcode.CellHandler;
import dev.sidestep.netcode.Connection;
import dev.sidestep.netcode.Server;
import dev.sidestep.netcode.transport.Transport;
import java.util.List;

/** A server for the Crowd workload in which every mover is a client's. It notes when its systems start and end. */
final class CrowdServer implements CellHandler {
    static final int TICK_RATE_HZ = 60;
    static final long TICK_NS = 16_666_667;

    static final int TICKS_PER_SNAPSHOT = 3;

    /** With the eighth more that an entity stays in view, this holds about 64 movers. */
    static final double INTEREST_RADIUS_UNITS = 545;

    /** What all servers and clients of one size share. */
    record Workload(int clients, MovementRules rules, Game game, List<SpawnPoint> starts) {
        static Workload of(int clients) {
            Crowd crowd = new Crowd(clients);
            MovementRules rules = ArenaRules.builder(crowd.level()).build();
            Game game = Game.builder().tickRateHz(TICK_RATE_HZ).module(rules).build();
            return new Workload(clients, rules, game, crowd.starts(Crowd.Order.BY_PLACE));
        }
    }

    final Server server;
    final Cell cell;
    long systemsStartNs;
    long systemsEndNs;

    private final Workload workload;
    private final Stopwatch stopwatch;

    CrowdServer(Workload workload, Transport transport, int threads, Stopwatch stopwatch) {
        this.workload = workload;
        this.stopwatch = stopwatch;
        server = Server.builder(transport)
                .maxClients(workload.clients())
                .handshakesPerSecond(10_000)
                .threads(threads)
                .build();
        cell = server.newCell("crowd")
                .game(workload.game())
                .snapshotRateHz(TICK_RATE_HZ / TICKS_PER_SNAPSHOT)
                .interestRadius(INTEREST_RADIUS_UNITS)
                .handler(this)
                .open();
    }

    @Override
    public void onJoin(Cell joined, Connection member) {
        SpawnPoint start = workload.starts().get(joined.members().size() - 1);
        member.setAvatar(workload.rules().spawn(joined.simulation(), start));
    }

    @Override
    public void beforeTick(Cell ticking) {
        systemsStartNs = stopwatch.nowNs();
    }

    @Override
    public void afterTick(Cell ticking) {
        systemsEndNs = stopwatch.nowNs();
    }
}
