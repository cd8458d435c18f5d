package dev.sidestep.bench.suite;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Panels of bars, as SVG. Each panel has a scale of its own from zero, and a line across a bar shows its range. */
final class Chart {
    private static final int WIDTH = 760;
    private static final int MARGIN = 16;
    private static final int BAR_LEFT = 230;
    private static final int LONGEST_BAR = 430;
    private static final int ROW_HEIGHT = 22;
    private static final int BAR_HEIGHT = 14;
    private static final int TITLE_HEIGHT = 34;

    private record Bar(String label, Figure figure, boolean isOurs) {}

    private final Map<String, List<Bar>> panels = new LinkedHashMap<>();

    void addOurs(String panel, String label, Figure figure) {
        add(panel, new Bar(label, figure, true));
    }

    void addPeer(String panel, String label, Figure figure) {
        add(panel, new Bar(label, figure, false));
    }

    private void add(String panel, Bar bar) {
        panels.computeIfAbsent(panel, unused -> new ArrayList<>()).add(bar);
    }

    String svg() {
        StringBuilder body = new StringBuilder();
        int y = 0;
        for (Map.Entry<String, List<Bar>> panel : panels.entrySet()) {
            y += TITLE_HEIGHT;
            body.append(text(MARGIN, y, "font-weight=\"bold\"", panel.getKey()));
            double longest = panel.getValue().stream()
                    .mapToDouble(bar -> bar.figure().high())
                    .max()
                    .orElseThrow();
            for (Bar bar : panel.getValue()) {
                y += ROW_HEIGHT;
                body.append(bar(bar, bar.figure().times(LONGEST_BAR / longest), y));
            }
        }
        return String.format(Locale.ROOT, """
                <svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" font-family="sans-serif" font-size="13">
                <rect width="100%%" height="100%%" fill="white"/>
                %s</svg>
                """, WIDTH, y + MARGIN, body);
    }

    private static String bar(Bar bar, Figure pixels, int baseline) {
        int top = baseline + 2 - BAR_HEIGHT;
        return text(BAR_LEFT - MARGIN / 2.0, baseline, "text-anchor=\"end\"", bar.label())
                + String.format(
                        Locale.ROOT,
                        """
                        <rect x="%d" y="%d" width="%.1f" height="%d" fill="%s"/>
                        <path d="M%.1f %d H%.1f" stroke="black"/>
                        """,
                        BAR_LEFT,
                        top,
                        pixels.median(),
                        BAR_HEIGHT,
                        bar.isOurs() ? "#4c9be8" : "#b8bec6",
                        BAR_LEFT + pixels.low(),
                        top + BAR_HEIGHT / 2,
                        BAR_LEFT + pixels.high())
                + text(
                        BAR_LEFT + pixels.high() + MARGIN / 2.0,
                        baseline,
                        "text-anchor=\"start\"",
                        Results.number(bar.figure().median()));
    }

    private static String text(double x, int y, String style, String words) {
        String escaped = words.replace("&", "&amp;").replace("<", "&lt;");
        return String.format(Locale.ROOT, "<text x=\"%.1f\" y=\"%d\" %s>%s</text>\n", x, y, style, escaped);
    }
}
