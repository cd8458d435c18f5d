package dev.sidestep.demo.report;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.EnumMap;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;

/** The figures of one run. Both forms are plain ASCII and the same in every locale. */
public final class Report {
    private static final int DECIMALS = 2;
    /** Below 1 it is the digits that are kept, so that a rare fault is never rounded to none. */
    private static final MathContext SMALL = new MathContext(3);

    private final Map<Figure, Value> values = new EnumMap<>(Figure.class);

    private record Value(String json, String text) {}

    /** Scripts expect a number in every field. */
    private static final Value UNMEASURED = new Value("0", "not measured");

    /** Sets a whole number. */
    public Report count(Figure figure, long count) {
        return put(figure, BigDecimal.valueOf(count));
    }

    /** Sets a finite measurement, rounded for reading. */
    public Report measure(Figure figure, double value) {
        BigDecimal exact = BigDecimal.valueOf(value);
        BigDecimal rounded = Math.abs(value) < 1 ? exact.round(SMALL) : exact.setScale(DECIMALS, RoundingMode.HALF_UP);
        return put(figure, rounded.stripTrailingZeros());
    }

    /** Sets {@code amount / per}, which is not measured if there was nothing to divide by. */
    public Report ratio(Figure figure, double amount, double per) {
        return measure(figure, per == 0 ? 0 : amount / per).onlyIf(per != 0, figure);
    }

    /** Unless there were samples, replaces these figures: the table says that they were not measured, and JSON has 0. */
    public Report onlyIf(boolean hadSamples, Figure... figures) {
        if (!hadSamples) {
            for (Figure figure : figures) {
                values.put(figure, UNMEASURED);
            }
        }
        return this;
    }

    /** Sets a hash, as 16 hexadecimal digits. */
    public Report hash(Figure figure, long hash) {
        String digits = HexFormat.of().toHexDigits(hash);
        values.put(figure, new Value('"' + digits + '"', digits));
        return this;
    }

    /** One JSON object on one line. */
    public String toJson() {
        return values.entrySet().stream()
                .map(entry -> '"' + entry.getKey().key() + "\":" + entry.getValue().json)
                .collect(joining(",", "{", "}"));
    }

    /** A table with a line for each figure, and no line break at its end. */
    public String toText() {
        StringBuilder text = new StringBuilder();
        String section = "";
        for (Map.Entry<Figure, Value> entry : values.entrySet()) {
            Figure figure = entry.getKey();
            String heading = figure.section.equals(section) ? "" : figure.section;
            String unit = entry.getValue().equals(UNMEASURED) ? "" : figure.unit;
            String line =
                    String.format(Locale.ROOT, "%-12s%-28s%16s %s", heading, figure.label, entry.getValue().text, unit);
            text.append(line.stripTrailing()).append(System.lineSeparator());
            section = figure.section;
        }
        return text.toString().stripTrailing();
    }

    @Override
    public String toString() {
        return toText();
    }

    private Report put(Figure figure, BigDecimal number) {
        String grouped = String.format(Locale.ROOT, "%,." + Math.max(0, number.scale()) + "f", number);
        values.put(figure, new Value(number.toPlainString(), grouped));
        return this;
    }
}
