package dev.sidestep.demo.show;

import com.badlogic.gdx.graphics.Color;
import dev.sidestep.demo.graphics.Canvas;
import dev.sidestep.demo.picture.Palette;
import dev.sidestep.netcode.Client;
import dev.sidestep.netcode.Correction;
import dev.sidestep.netcode.status.Counter;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;

/** The last eight seconds of a client's connection, a row for each measure. */
final class NetGraph {
    static final float WIDTH = 262;

    private static final int SAMPLES = 80;
    private static final long SAMPLE_NS = 100_000_000;
    private static final int SAMPLES_A_SECOND = 10;
    private static final float ROW = 19;

    /** One measure. A total is shown by how much it grew in the last second. A sample that was not measured is NaN. */
    private static final class Row {
        final String label;
        final String format;
        final Color colour;
        final double leastTop;
        final ToDoubleFunction<Client> measure;
        final double[] samples = new double[SAMPLES];
        final double[] totals = new double[SAMPLES];

        Row(String label, String format, Color colour, double leastTop, ToDoubleFunction<Client> measure) {
            this.label = label;
            this.format = format;
            this.colour = colour;
            this.leastTop = leastTop;
            this.measure = measure;
        }

        boolean isRate() {
            return format.endsWith("/s");
        }
    }

    private final List<Row> rows = List.of(
            new Row("Round trip", "%.0f ms", Palette.ACCENT, 100, Client::roundTripMillis),
            new Row("Jitter", "%.0f ms", Palette.ACCENT, 30, fromSnapshots(Client::jitterMillis)),
            new Row("Loss", "%.1f %%", Palette.BAD, 10, Client::lossPercent),
            new Row("Down", "%.0f B/s", Palette.GOOD, 5000, client -> client.count(Counter.RECEIVED_BYTES)),
            new Row("Up", "%.0f B/s", Palette.GOOD, 5000, client -> client.count(Counter.SENT_BYTES)),
            new Row("Input buffer", "%.0f ms", Palette.WARNING, 60, fromSnapshots(Client::inputBufferMillis)),
            new Row("Interp. delay", "%.0f ms", Palette.WARNING, 100, fromSnapshots(Client::interpolationDelayMillis)),
            new Row(
                    "Corrections",
                    "%.0f /s",
                    Palette.BAD,
                    5,
                    fromSnapshots(client -> client.count(Counter.AVATAR_CORRECTIONS))));

    private final long[] timesNs = new long[SAMPLES];
    private int count;
    private boolean hasSnapshots;
    private String lastCorrection = "No misprediction yet";

    void sample(Client client, boolean hasSnapshots, long nowNs) {
        this.hasSnapshots = hasSnapshots;
        if (count > 0 && nowNs - timesNs[(count - 1) % SAMPLES] < SAMPLE_NS) {
            return;
        }
        int slot = count % SAMPLES;
        int earlier = Math.max(0, count++ - SAMPLES_A_SECOND) % SAMPLES;
        timesNs[slot] = nowNs;
        for (Row row : rows) {
            row.totals[slot] = row.measure.applyAsDouble(client);
            double seconds = Math.max(SAMPLE_NS, nowNs - timesNs[earlier]) / 1e9;
            row.samples[slot] = row.isRate() ? (row.totals[slot] - row.totals[earlier]) / seconds : row.totals[slot];
        }
    }

    /** While no snapshots come, such a measure stands at its last value and would look normal. */
    private ToDoubleFunction<Client> fromSnapshots(ToDoubleFunction<Client> measure) {
        return client -> hasSnapshots ? measure.applyAsDouble(client) : Double.NaN;
    }

    /** For a new client, whose totals begin at 0. */
    void restart() {
        count = 0;
    }

    void note(Correction correction) {
        lastCorrection = String.format(
                Locale.ROOT,
                "Last: %.1f units, %s.%s",
                correction.distanceUnits(),
                correction.component(),
                correction.field());
    }

    /** Draws the graph above and to the right of a corner. */
    void draw(Canvas canvas, float left, float bottom) {
        float height = (rows.size() + 1) * ROW + 10;
        float y = bottom - height + 6;
        canvas.ink(Palette.PANEL).rectangle(left, bottom - height, WIDTH, height);
        for (Row row : rows) {
            double latest = row.samples[Math.floorMod(count - 1, SAMPLES)];
            canvas.ink(Palette.FAINT).text(row.label, left + 8, y, Canvas.SMALL);
            String reading = Double.isNaN(latest) ? "-" : String.format(Locale.ROOT, row.format, latest);
            canvas.ink(Palette.TEXT).textEndingAt(reading, left + 150, y, Canvas.SMALL);
            double top = Arrays.stream(row.samples).filter(Double::isFinite).reduce(row.leastTop, Math::max);
            float step = (WIDTH - 166) / SAMPLES;
            canvas.ink(row.colour, 0.8f);
            for (int i = 0; i < SAMPLES; i++) {
                double sample = row.samples[(count + i) % SAMPLES];
                float bar = Double.isNaN(sample) ? 0 : 1 + (float) (Math.max(0, sample) / top) * (ROW - 6);
                canvas.rectangle(left + 158 + i * step, y + ROW - 4 - bar, step, bar);
            }
            y += ROW;
        }
        canvas.ink(Palette.FAINT).text(lastCorrection, left + 8, y, Canvas.SMALL, WIDTH - 16);
    }
}
