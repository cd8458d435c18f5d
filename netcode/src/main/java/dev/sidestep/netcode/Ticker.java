package dev.sidestep.netcode;

import dev.sidestep.netcode.internal.link.Tally;
import dev.sidestep.netcode.internal.server.Crew;
import dev.sidestep.netcode.stats.Counter;
import java.util.ArrayList;
import java.util.List;

/**
 * Runs the ticks that are due in a server's cells, side by side: all begin, then their systems run on the crew, and then
 * all end. So a handler is only ever called on the polling thread, while no system runs.
 */
final class Ticker implements Crew.Job {
    private final Crew crew;
    private final Tally tally;
    private final List<Cell> ticking = new ArrayList<>();

    Ticker(Crew crew, Tally tally) {
        this.crew = crew;
        this.tally = tally;
    }

    /** Returns how many ticks ran. */
    int advance(List<Cell> cells, long nowNs) {
        for (int i = 0; i < cells.size(); i++) {
            CellSimulation simulation = cells.get(i).simulation;
            if (simulation != null) {
                tally.add(Counter.DROPPED_TICKS, simulation.advanceClock(nowNs));
            }
        }
        int ticks = 0;
        while (beginDueTicks(cells)) {
            crew.run(ticking.size(), this);
            for (int i = 0; i < ticking.size(); i++) {
                ticking.get(i).guarded(ticking.get(i).simulated().endTick);
            }
            ticks += ticking.size();
        }
        tally.add(Counter.TICKS, ticks);
        return ticks;
    }

    private boolean beginDueTicks(List<Cell> cells) {
        ticking.clear();
        for (int i = 0; i < cells.size(); i++) {
            Cell cell = cells.get(i);
            if (cell.isOpen() && cell.simulation != null && cell.simulation.isDue()) {
                cell.guarded(cell.simulation.beginTick);
                if (cell.failure() == null) {
                    ticking.add(cell);
                }
            }
        }
        return !ticking.isEmpty();
    }

    @Override
    public void work(int item, int hand) {
        ticking.get(item).simulated().runSystems();
    }
}
