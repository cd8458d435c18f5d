package dev.sidestep.demo.run;

import dev.sidestep.demo.report.Figure;
import dev.sidestep.demo.report.Report;
import dev.sidestep.netcode.Server;
import dev.sidestep.netcode.status.Counter;

/** How many inputs came too late for their tick, and how long the others have lately waited for it. */
final class InputMeter {
    private static final int WINDOW_SECONDS = 2;

    private final Server server;
    // Rings of running totals, with an entry for each tick that had an input in time.
    private final long[] inputs;
    private final long[] waitNs;
    private int newest;

    InputMeter(Server server, int tickRateHz) {
        this.server = server;
        inputs = new long[WINDOW_SECONDS * tickRateHz + 1];
        waitNs = new long[inputs.length];
    }

    /** Call after each poll. */
    void sample() {
        long inTime = server.count(Counter.INPUT_TICKS) - server.count(Counter.LATE_INPUTS);
        if (inTime != inputs[newest]) {
            newest = oldest();
            inputs[newest] = inTime;
            waitNs[newest] = server.count(Counter.INPUT_WAIT_NANOS);
        }
    }

    /** A run can end before any input is due. If it had players, they steered no tick, which is not 0% late. */
    void addTo(Report report, boolean hadPlayers) {
        long ticks = server.count(Counter.INPUT_TICKS);
        report.count(Figure.INPUT_TICKS, ticks)
                .measure(Figure.LATE_INPUTS, ticks == 0 ? 100 : 100.0 * server.count(Counter.LATE_INPUTS) / ticks)
                .onlyIf(ticks > 0 || hadPlayers, Figure.LATE_INPUTS)
                .ratio(Figure.INPUT_WAIT, (waitNs[newest] - waitNs[oldest()]) / 1e6, (double)
                        (inputs[newest] - inputs[oldest()]));
    }

    private int oldest() {
        return (newest + 1) % inputs.length;
    }
}
