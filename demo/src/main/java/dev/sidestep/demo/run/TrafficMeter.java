package dev.sidestep.demo.run;

import dev.sidestep.demo.report.Figure;
import dev.sidestep.demo.report.Report;
import java.util.function.LongSupplier;

/** Bytes each way since it was made, divided by the time that clients have spent connected since then. */
final class TrafficMeter {
    private final LongSupplier downBytes;
    private final LongSupplier upBytes;
    private final long downBefore;
    private final long upBefore;
    private double clientSeconds;

    TrafficMeter(LongSupplier downBytes, LongSupplier upBytes) {
        this.downBytes = downBytes;
        this.upBytes = upBytes;
        downBefore = downBytes.getAsLong();
        upBefore = upBytes.getAsLong();
    }

    void elapse(long nanos, int clients) {
        clientSeconds += nanos / 1e9 * clients;
    }

    void addTo(Report report) {
        report.ratio(Figure.DOWN_BYTES, (double) (downBytes.getAsLong() - downBefore), clientSeconds)
                .ratio(Figure.UP_BYTES, (double) (upBytes.getAsLong() - upBefore), clientSeconds);
    }
}
