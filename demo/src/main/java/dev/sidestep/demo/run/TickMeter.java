package dev.sidestep.demo.run;

import dev.sidestep.demo.report.Figure;
import dev.sidestep.demo.report.Report;

/**
 * What a tick costs: the time and memory of all polls since the tick before, so receiving is included. The figures
 * start afresh when the first client comes and again after a warm-up, and from that client on they leave out the ticks
 * of an empty server. So neither the compiler nor idling is mistaken for play.
 */
final class TickMeter {
    private static final int WARM_UP_SECONDS = 3;

    private final Distribution tickMicros = new Distribution();
    private final int warmUpTicks;
    private boolean hasHadClients;
    private boolean isWarm;
    private long pendingNs;
    private long pendingBytes;
    private long ticks;
    private long allocatedBytes;

    TickMeter(int tickRateHz) {
        warmUpTicks = WARM_UP_SECONDS * tickRateHz;
    }

    void polled(long nanos, long bytes, long ticksRun, boolean hasClients) {
        pendingNs += nanos;
        pendingBytes += bytes;
        if (ticksRun == 0) {
            return;
        }
        if (hasClients && !hasHadClients) {
            hasHadClients = true;
            startAfresh(false);
        }
        if (hasClients == hasHadClients) {
            if (!isWarm && ticks >= warmUpTicks) {
                startAfresh(true);
            }
            for (long i = 0; i < ticksRun; i++) {
                tickMicros.accept(pendingNs / 1e3 / ticksRun);
            }
            ticks += ticksRun;
            allocatedBytes += pendingBytes;
        }
        pendingNs = 0;
        pendingBytes = 0;
    }

    void addTo(Report report) {
        report.measure(Figure.TICK_P50, tickMicros.percentile(50))
                .measure(Figure.TICK_P99, tickMicros.percentile(99))
                .onlyIf(ticks > 0, Figure.TICK_P50, Figure.TICK_P99)
                .ratio(Figure.ALLOCATED, (double) allocatedBytes, (double) ticks);
    }

    private void startAfresh(boolean warm) {
        isWarm = warm;
        tickMicros.clear();
        ticks = 0;
        allocatedBytes = 0;
    }
}
