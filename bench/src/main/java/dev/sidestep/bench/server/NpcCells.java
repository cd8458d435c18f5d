package dev.sidestep.bench.server;

import dev.sidestep.bench.Crowd;
import dev.sidestep.ecs.Game;
import dev.sidestep.movement.ArenaRules;
import dev.sidestep.movement.MovementRules;
import dev.sidestep.movement.level.SpawnPoint;
import dev.sidestep.netcode.Cell;
import dev.sidestep.netcode.Client;
import dev.sidestep.netcode.Server;
import dev.sidestep.netcode.status.Counter;
import java.util.ArrayList;
import java.util.List;

/** A server whose cells each hold a Crowd of NPCs and no client. It keeps their history all the same. */
public final class NpcCells implements AutoCloseable {
    private static final int SETTLING_TICKS = 120;

    private final Stopwatch stopwatch = new Stopwatch(true);
    private final Server server;
    private final List<Cell> cells = new ArrayList<>();
    private long nowNs;

    /** Fills the cells, and lets them get going. */
    public NpcCells(int cellCount, int moversPerCell, int threads) {
        this(Population.of(moversPerCell), cellCount, threads);
    }

    private record Population(MovementRules rules, Game game, List<SpawnPoint> starts) {
        static Population of(int movers) {
            Crowd crowd = new Crowd(movers);
            MovementRules rules = ArenaRules.builder(crowd.level()).build();
            return new Population(
                    rules, Crowd.game(rules, CrowdServer.TICK_RATE_HZ), crowd.starts(Crowd.Order.BY_PLACE));
        }
    }

    private NpcCells(Population population, int cellCount, int threads) {
        server = Server.builder().threads(threads).build();
        for (int i = 0; i < cellCount; i++) {
            Cell cell = server.newCell("crowd " + i)
                    .game(population.game())
                    .interestRadius(CrowdServer.INTEREST_RADIUS_UNITS)
                    .open();
            population.starts().forEach(start -> population.rules().spawn(cell.simulation(), start));
            cells.add(cell);
        }
        play(SETTLING_TICKS);
    }

    /**
     * The heap that a server holds for each mover of a cell, with its bot and without the level. A client has watched the
     * cell and left, so all that serving one takes for each mover is there. Its link was quick; a slow one deepens the history.
     */
    public static double retainedBytesPerMover(int movers) {
        Population population = Population.of(movers);
        long heapBytes = Heap.usedBytes();
        try (NpcCells one = new NpcCells(population, 1, 1)) {
            one.watchForAWhile(population.game());
            return (double) (Heap.usedBytes() - heapBytes) / population.starts().size();
        }
    }

    private void watchForAWhile(Game game) {
        try (Client client = Client.builder(server.connectLocally()).game(game).build()) {
            for (int tick = 0; tick < SETTLING_TICKS; tick++) {
                client.poll(nowNs);
                play(1);
            }
            if (client.count(Counter.SNAPSHOTS) == 0) {
                throw new IllegalStateException("the client got no snapshot");
            }
        }
        play(1);
    }

    /** Runs some ticks, timed by the wall clock. */
    public Stretch play(int ticks) {
        Stretch stretch = new Stretch();
        stretch.allocatedBytes = -Stopwatch.helpersAllocatedBytes();
        for (int i = 0; i < ticks; i++) {
            stretch.time(stopwatch, () -> server.poll(nowNs));
            nowNs += CrowdServer.TICK_NS;
        }
        stretch.allocatedBytes += Stopwatch.helpersAllocatedBytes();
        return stretch;
    }

    /** The state hash of each cell. */
    public List<Long> hashes() {
        return cells.stream().map(cell -> cell.simulation().hash()).toList();
    }

    @Override
    public void close() {
        server.close();
    }
}
