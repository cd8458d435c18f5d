package dev.sidestep.bench.suite;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The rows of a run, as a table and as JSON, and its chart. */
final class Results {
    private static final MathContext DIGITS = new MathContext(3);

    /** A whole number below this is a count or a limit, and is not rounded. */
    private static final double MAX_EXACT = 1e6;

    private record Row(String name, Figure figure, @Nullable Target target, String detail) {}

    final Chart chart = new Chart();

    private final List<Row> rows = new ArrayList<>();

    /** Adds the ratio of two times, with both in nanoseconds beside it. */
    void addRatio(String name, Figure nanos, Figure besideNanos, @Nullable Target target) {
        add(
                name,
                nanos.over(besideNanos),
                target,
                number(nanos.median()) + " ns / " + number(besideNanos.median()) + " ns");
    }

    /** Judges the median round. Whatever allocates steadily shows in every round, and a buffer that grows in only one. */
    void addAllocation(String name, Figure bytesEachRound) {
        add(
                name + ": bytes allocated",
                Figure.of(bytesEachRound.median()),
                Target.atMost(0),
                number(bytesEachRound.sum()) + " in all rounds together");
    }

    void add(String name, Figure figure, @Nullable Target target, String detail) {
        rows.add(new Row(name, figure, target, detail));
    }

    /** A Markdown table. */
    String table() {
        StringBuilder table =
                new StringBuilder("| Benchmark | Value | Range | Target | Met | From |\n|---|---|---|---|---|---|\n");
        for (Row row : rows) {
            Figure figure = row.figure();
            Target target = row.target();
            table.append(String.format(
                    Locale.ROOT,
                    "| %s | %s | %s | %s | %s | %s |\n",
                    row.name(),
                    number(figure.median()),
                    figure.low() == figure.high() ? "" : number(figure.low()) + " to " + number(figure.high()),
                    target == null ? "" : (target.isUpperBound() ? "at most " : "at least ") + number(target.bound()),
                    target == null ? "" : target.isMetBy(figure.median()) ? "yes" : "NO",
                    row.detail()));
        }
        return table.toString();
    }

    /** A row that is only reported has null for its target and for whether that is met. */
    String json() {
        return rows.stream().map(Results::json).collect(Collectors.joining(",\n", "[\n", "\n]\n"));
    }

    private static String json(Row row) {
        Target target = row.target();
        return String.format(
                Locale.ROOT,
                "  {\"name\": \"%s\", \"value\": %.4f, \"target\": %s, \"met\": %s, \"low\": %.4f, \"high\": %.4f, \"from\": \"%s\"}",
                row.name(),
                row.figure().median(),
                target == null ? null : target.bound(),
                target == null ? null : target.isMetBy(row.figure().median()),
                row.figure().low(),
                row.figure().high(),
                row.detail());
    }

    static String number(double value) {
        boolean isExact = value == Math.rint(value) && value < MAX_EXACT;
        BigDecimal rounded = BigDecimal.valueOf(value)
                .round(isExact ? MathContext.UNLIMITED : DIGITS)
                .stripTrailingZeros();
        return String.format(Locale.ROOT, "%,." + Math.max(0, rounded.scale()) + "f", rounded);
    }
}
