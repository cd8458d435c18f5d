package dev.sidestep.web.client;

import dev.sidestep.web.client.probe.Probes;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** Prints what a mover's tick costs in Chromium and on this JVM. The two take turns, and each figure is a median. */
public final class TickCost {
    private static final int WARM_UP_ROUNDS = 15;
    private static final int ROUNDS = 15;

    private TickCost() {}

    public static void main(String[] args) throws Exception {
        try (ProbePage page = new ProbePage(Files.createDirectories(Path.of(args[0])))) {
            System.out.println("| Mover-tick | JVM, ns | Chromium, ns | Chromium / JVM |\n|---|---|---|---|");
            for (String game : List.of("arena", "mesh", "doom")) {
                double[] jvm = new double[ROUNDS];
                double[] browser = new double[ROUNDS];
                for (int round = -WARM_UP_ROUNDS; round < ROUNDS; round++) {
                    jvm[Math.max(0, round)] =
                            Double.parseDouble(Probes.run("time " + game).get(0));
                    browser[Math.max(0, round)] =
                            Double.parseDouble(page.run("time " + game).get(0));
                }
                System.out.printf(
                        "| %s | %.0f | %.0f | %.1f |%n",
                        game, median(jvm), median(browser), median(browser) / median(jvm));
            }
        }
    }

    private static double median(double[] values) {
        return Arrays.stream(values).sorted().toArray()[values.length / 2];
    }
}
