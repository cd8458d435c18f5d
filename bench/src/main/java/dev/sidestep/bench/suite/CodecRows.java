package dev.sidestep.bench.suite;

import static dev.sidestep.bench.suite.Results.number;
import static dev.sidestep.bench.suite.Target.atMost;

import dev.sidestep.bench.codec.CodecRun;
import dev.sidestep.bench.codec.CodecRun.Codec;
import dev.sidestep.bench.codec.CodecRun.Stretch;
import dev.sidestep.demo.run.Match;
import dev.sidestep.demo.run.World;
import dev.sidestep.demo.world.Levels;
import dev.sidestep.movement.ArenaRules;
import dev.sidestep.netcode.RemoteMode;
import dev.sidestep.netcode.transport.LinkConditions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The rows about the time and the size of snapshots, on the Arena. */
final class CodecRows {
    private static final int WARM_UP_ROUNDS = 12;
    private static final int ROUNDS = 24;
    private static final List<Double> LOSS_PERCENTS = List.of(0.0, 0.2, 1.0, 5.0);

    private final Results results;

    CodecRows(Results results) {
        this.results = results;
    }

    void time() {
        Suite.progress("The snapshot codec, beside Kryo");
        Map<Codec, CodecRun> runs = new EnumMap<>(Codec.class);
        Map<Codec, List<Stretch>> stretches = new EnumMap<>(Codec.class);
        for (Codec codec : Codec.values()) {
            runs.put(codec, new CodecRun(codec));
        }
        for (int round = -WARM_UP_ROUNDS; round < ROUNDS; round++) {
            if (round == 0) {
                stretches.clear();
            }
            runs.forEach((codec, run) -> stretches
                    .computeIfAbsent(codec, unused -> new ArrayList<>())
                    .add(run.next()));
        }
        Function<Codec, List<Stretch>> of = codec -> Objects.requireNonNull(stretches.get(codec));
        List<Stretch> kryo = of.apply(Codec.KRYO);
        addTimes("Codec, clean link", of.apply(Codec.SIDESTEP), kryo);
        addTimes("Codec, lossy link", of.apply(Codec.SIDESTEP_ACKNOWLEDGED), kryo);
        results.addRatio(
                "Codec, clean link: Sidestep / Kryo with a serializer by hand",
                total(of.apply(Codec.SIDESTEP)),
                total(of.apply(Codec.KRYO_BY_HAND)),
                null);
        String panel = "Encoding and decoding an entity update, in nanoseconds";
        runs.forEach((codec, run) -> {
            String bits = ", " + number(run.bitsPerUpdate()) + " bits";
            switch (codec) {
                case SIDESTEP -> results.chart.addOurs(panel, "Sidestep, clean link" + bits, total(of.apply(codec)));
                case SIDESTEP_ACKNOWLEDGED ->
                    results.chart.addOurs(panel, "Sidestep, lossy link" + bits, total(of.apply(codec)));
                case KRYO -> results.chart.addPeer(panel, "Kryo" + bits, total(kryo));
                case KRYO_BY_HAND -> results.chart.addPeer(panel, "Kryo by hand" + bits, total(of.apply(codec)));
            }
        });
    }

    private void addTimes(String name, List<Stretch> ours, List<Stretch> kryo) {
        results.addRatio(name + ": Sidestep / Kryo", total(ours), total(kryo), atMost(1));
        results.addRatio(
                name + ": the server alone",
                Figure.of(ours, Stretch::serverNs),
                Figure.of(kryo, Stretch::serverNs),
                null);
        results.addRatio(
                name + ": the client alone",
                Figure.of(ours, Stretch::clientNs),
                Figure.of(kryo, Stretch::clientNs),
                null);
        results.addAllocation(name, Figure.of(ours, Stretch::allocatedBytes));
    }

    private static Figure total(List<Stretch> stretches) {
        return Figure.of(stretches, each -> each.serverNs() + each.clientNs());
    }

    /** These matches run on simulated time, so they can run side by side. */
    void bits() {
        Suite.progress("A minute of the Arena on four links");
        List<String> reports =
                LOSS_PERCENTS.parallelStream().map(CodecRows::playArena).toList();
        for (int i = 0; i < reports.size(); i++) {
            boolean isClean = LOSS_PERCENTS.get(i) == 0;
            String name = "Arena, " + (isClean ? "clean link" : number(LOSS_PERCENTS.get(i)) + "% loss") + ": ";
            results.add(
                    name + "bits an update",
                    field(reports.get(i), "bitsPerEntityUpdate"),
                    atMost(isClean ? 24 : 40),
                    "");
            results.add(name + "underruns, %", field(reports.get(i), "underrunPercent"), atMost(1), "");
            results.add(name + "p99 of the error, units", field(reports.get(i), "remoteErrorP99Units"), atMost(6), "");
        }
    }

    private static String playArena(double lossPercent) {
        World world =
                new World(ArenaRules.builder(Levels.arena()).contact(false).build(), 60, 30, 0);
        LinkConditions link =
                LinkConditions.PERFECT.withRoundTrip(Duration.ofMillis(100)).withLossPercent(lossPercent);
        try (Match match = new Match(new Match.Settings(world, 64, link, RemoteMode.INTERPOLATE, false, 0, 1))) {
            match.join();
            match.play(60L * world.tickRateHz());
            return match.report().toJson();
        }
    }

    private static Figure field(String report, String key) {
        Matcher value = Pattern.compile('"' + key + "\":([0-9.]+)").matcher(report);
        if (!value.find()) {
            throw new IllegalStateException("the report has no " + key);
        }
        return Figure.of(Double.parseDouble(value.group(1)));
    }
}
