package dev.sidestep.demo.run;

import dev.sidestep.demo.report.Figure;
import dev.sidestep.demo.report.Report;
import dev.sidestep.movement.component.Dodge;
import java.util.LongSummaryStatistics;

/** Counts dodges, and times their blocks as players live them: by the state in which each new tick ends. */
final class DodgeMeter {
    private static final int UNKNOWN = -1;

    private final LongSummaryStatistics blockTicks = new LongSummaryStatistics();
    private long dodges;

    /** Follows one player. */
    final class Watch {
        private long lastTick;
        private int lastState = UNKNOWN;
        /** 0 outside a block, and in one whose start was not seen. */
        private int ticksBlocked;

        void afterTick(long tick, int state) {
            if (tick != lastTick + 1) {
                interrupt();
            }
            if (lastState != UNKNOWN && !isDodging(lastState) && isDodging(state)) {
                dodges++;
            }
            if (state != Dodge.DONE) {
                if (ticksBlocked > 0) {
                    blockTicks.accept(ticksBlocked);
                }
                ticksBlocked = 0;
            } else if (ticksBlocked > 0 || (lastState != UNKNOWN && lastState != Dodge.DONE)) {
                ticksBlocked++;
            }
            lastTick = tick;
            lastState = state;
        }

        /** The player died, was moved or skipped ticks, so a block under way will not run to its end. */
        void interrupt() {
            lastState = UNKNOWN;
            ticksBlocked = 0;
        }
    }

    Watch newWatch() {
        return new Watch();
    }

    void addTo(Report report) {
        report.count(Figure.DODGES, dodges)
                .count(Figure.DODGE_BLOCKS, blockTicks.getCount())
                .count(Figure.DODGE_BLOCK_MIN, blockTicks.getMin())
                .count(Figure.DODGE_BLOCK_MAX, blockTicks.getMax())
                .onlyIf(blockTicks.getCount() > 0, Figure.DODGE_BLOCK_MIN, Figure.DODGE_BLOCK_MAX);
    }

    private static boolean isDodging(int state) {
        return state == Dodge.ACTIVE || state == Dodge.DONE;
    }
}
