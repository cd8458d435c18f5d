package dev.sidestep.netcode;

import dev.sidestep.netcode.internal.link.Tally;
import dev.sidestep.netcode.internal.server.Crew;
import dev.sidestep.netcode.status.Counter;
import java.util.ArrayList;
import java.util.List;

/**
 * Runs the ticks that are due in a server's cells, side by side: all finish one stage before any starts the next. The
 * systems and the recording of history run on the crew. So a handler is only ever called on the polling thread, while no
 * other thread is at work.
 */
final class Ticker {
    private final Crew crew;
    private final Tally tally;
    private final List<Cell> ticking = new ArrayList<>();
    private final Crew.Job runSystems =
            (item, hand) -> ticking.get(item).simulated().runSystems();
    private final Crew.Job recordHistory = (item, hand) -> {
        if (ticking.get(item).thrown == null) {
            ticking.get(item).simulated().recordHistory();
        }
    };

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
            crew.run(ticking.size(), runSystems);
            for (int i = 0; i < ticking.size(); i++) {
                ticking.get(i).guarded(ticking.get(i).simulated().endTick);
            }
            crew.run(ticking.size(), recordHistory);
            for (int i = 0; i < ticking.size(); i++) {
                ticking.get(i).guarded(ticking.get(i).simulated().publish);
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
                if (cell.thrown == null) {
                    ticking.add(cell);
                }
            }
        }
        return !ticking.isEmpty();
    }
}
