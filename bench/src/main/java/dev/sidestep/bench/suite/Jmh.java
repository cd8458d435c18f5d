package dev.sidestep.bench.suite;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Runs one JMH benchmark with one set of parameters, in a JVM of its own. */
final class Jmh {
    private static final int ITERATIONS = 10;
    private static final TimeValue WARM_UP_TIME = TimeValue.milliseconds(700);
    private static final TimeValue ITERATION_TIME = TimeValue.milliseconds(300);

    private Jmh() {}

    static Cost measure(Class<?> benchmark, Map<String, Object> parameters, String... jvmFlags) {
        Suite.progress(benchmark.getSimpleName() + " " + new TreeMap<>(parameters) + " " + String.join(" ", jvmFlags));
        ChainedOptionsBuilder options = new OptionsBuilder()
                .include(Pattern.quote(benchmark.getName()))
                .mode(Mode.AverageTime)
                .timeUnit(TimeUnit.NANOSECONDS)
                .warmupTime(WARM_UP_TIME)
                .measurementIterations(ITERATIONS)
                .measurementTime(ITERATION_TIME)
                .jvmArgsAppend(jvmFlags)
                .shouldFailOnError(true)
                .verbosity(VerboseMode.SILENT);
        parameters.forEach((name, value) -> options.param(name, value.toString()));
        try {
            RunResult result = new Runner(options.build()).runSingle();
            List<IterationResult> iterations =
                    List.copyOf(result.getAggregatedResult().getIterationResults());
            return new Cost(
                    Figure.of(iterations, each -> each.getPrimaryResult().getScore()),
                    Figure.of(
                            iterations,
                            each -> Objects.requireNonNull(
                                            each.getSecondaryResults().get("allocatedBytes"))
                                    .getScore()));
        } catch (RunnerException e) {
            throw new IllegalStateException(benchmark.getSimpleName() + " " + parameters + " failed", e);
        }
    }
}
