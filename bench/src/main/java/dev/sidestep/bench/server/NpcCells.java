package dev.sidestep.bench.server;

import dev.sidestep.bench.Crowd;
import dev.sidestep.ecs.Game;
import dev.sidestep.movement.ArenaRules;
import dev.sidestep.movement.MovementRules;
import dev.sidestep.netcode.Cell;
import dev.sidestep.netcode.Server;
import dev.sidestep.netcode.internal.transport.SeededNetwork;
import java.util.ArrayList;
import java.util.List;

/** A server whose cells each hold a Crowd of NPCs and no client. It keeps their history all the same. */
public final class NpcCells implements AutoCloseable {
    private static final int SETTLING_TICKS = 120;

    private final Server server;
    private final List<Cell> cells = new ArrayList<>();
    private final long retainedBytes;
    private long nowNs;

    /** Fills the cells, and lets them get going. */
    public NpcCells(int cellCount, int moversPerCell, int threads) {
        Crowd crowd = new Crowd(moversPerCell);
        MovementRules rules = ArenaRules.builder(crowd.level()).build();
        Game game = Crowd.game(rules, CrowdServer.TICK_RATE_HZ);
        long heapBytes = Heap.usedBytes();
        server = Server.builder(new SeededNetwork(1).listen()).threads(threads).build();
        for (int i = 0; i < cellCount; i++) {
            Cell cell = server.newCell("crowd " + i).game(game).open();
            crowd.starts(Crowd.Order.BY_PLACE).forEach(start -> rules.spawn(cell.simulation(), start));
            cells.add(cell);
        }
        meanTickNs(SETTLING_TICKS);
        retainedBytes = Heap.usedBytes() - heapBytes;
    }

    /** Runs some ticks, timed by the wall clock. */
    public double meanTickNs(int ticks) {
        long startNs = System.nanoTime();
        for (int i = 0; i < ticks; i++) {
            server.poll(nowNs);
            nowNs += CrowdServer.TICK_NS;
        }
        return (double) (System.nanoTime() - startNs) / ticks;
    }

    /** The state hash of each cell. */
    public List<Long> hashes() {
        return cells.stream().map(cell -> cell.simulation().hash()).toList();
    }

    /** The heap that the server holds, with its movers' bots and without the level. */
    public long retainedBytes() {
        return retainedBytes;
    }

    @Override
    public void close() {
        server.close();
    }
}
