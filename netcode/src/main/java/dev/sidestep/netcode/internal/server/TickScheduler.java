package dev.sidestep.netcode.internal.server;

import dev.sidestep.netcode.internal.poll.WorkerPool;
import dev.sidestep.netcode.internal.support.Counters;
import dev.sidestep.netcode.status.Counter;
import java.util.ArrayList;
import java.util.List;

/**
 * Runs the ticks that are due in a server's cells, side by side: all finish one stage before any starts the next. The systems
 * and the recording of history run on the workers. So a handler is only ever called on the polling thread, while no other
 * thread is at work.
 */
final class TickScheduler {
    /** With fewer entities than this outside the largest cell, the work is done before a helper would have woken. */
    private static final int MIN_SHARED_ENTITIES = 128;

    private final WorkerPool workers;
    private final Counters counters;
    private final List<ServerCell> ticking = new ArrayList<>();
    private final WorkerPool.Job runSystems =
            (item, worker) -> ticking.get(item).simulated().runSystems();
    private final WorkerPool.Job recordHistory = (item, worker) -> {
        if (ticking.get(item).failure == null) {
            ticking.get(item).simulated().recordHistory();
        }
    };

    TickScheduler(WorkerPool workers, Counters counters) {
        this.workers = workers;
        this.counters = counters;
    }

    /** Returns how many ticks ran. */
    int advance(List<ServerCell> cells, long nowNs) {
        for (int i = 0; i < cells.size(); i++) {
            CellSimulation simulation = cells.get(i).simulation;
            if (simulation != null) {
                counters.add(Counter.DROPPED_TICKS, simulation.advanceClock(nowNs));
            }
        }
        int ticks = 0;
        while (beginDueTicks(cells)) {
            boolean isWorthSharing = entitiesOutsideLargestCell() >= MIN_SHARED_ENTITIES;
            workers.run(ticking.size(), runSystems, isWorthSharing);
            for (int i = 0; i < ticking.size(); i++) {
                ticking.get(i).guarded(ticking.get(i).simulated().endTick);
            }
            workers.run(ticking.size(), recordHistory, isWorthSharing);
            for (int i = 0; i < ticking.size(); i++) {
                ticking.get(i).guarded(ticking.get(i).simulated().publish);
            }
            ticks += ticking.size();
        }
        counters.add(Counter.TICKS, ticks);
        return ticks;
    }

    private boolean beginDueTicks(List<ServerCell> cells) {
        ticking.clear();
        for (int i = 0; i < cells.size(); i++) {
            ServerCell cell = cells.get(i);
            if (cell.isOpen() && cell.simulation != null && cell.simulation.isDue()) {
                cell.guarded(cell.simulation.beginTick);
                if (cell.failure == null) {
                    ticking.add(cell);
                }
            }
        }
        return !ticking.isEmpty();
    }

    private int entitiesOutsideLargestCell() {
        int total = 0;
        int largest = 0;
        for (int i = 0; i < ticking.size(); i++) {
            int count = ticking.get(i).simulated().entityCount();
            total += count;
            largest = Math.max(largest, count);
        }
        return total - largest;
    }
}
