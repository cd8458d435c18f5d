package dev.sidestep.bench.suite;

import static dev.sidestep.bench.suite.Results.number;
import static dev.sidestep.bench.suite.Target.atLeast;
import static dev.sidestep.bench.suite.Target.atMost;

import dev.sidestep.bench.Crowd;
import dev.sidestep.bench.DoomBenchmark;
import dev.sidestep.bench.TickBenchmark;
import dev.sidestep.bench.TickBenchmark.Rules;
import dev.sidestep.bench.codec.RollbackBenchmark;
import dev.sidestep.bench.codec.SnapshotBenchmark;
import dev.sidestep.bench.codec.SnapshotBenchmark.Codec;
import dev.sidestep.bench.pass.PassBenchmark;
import dev.sidestep.bench.pass.PassBenchmark.Holder;
import dev.sidestep.bench.suite.Jmh.Cost;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The rows that JMH measures. */
final class SimulationRows {
    private static final String DOOM_FOLDER_PROPERTY = "sidestep.doom.traces";

    private final Results results;

    SimulationRows(Results results) {
        this.results = results;
    }

    void pass() {
        for (int entities : List.of(10_000, 100_000)) {
            String name = "Dense pass of " + number(entities);
            Map<String, Object> ours = Map.of("holder", Holder.SIDESTEP, "entities", entities);
            Cost sidestep = Jmh.measure(PassBenchmark.class, ours);
            Figure arrays = pass(Holder.ARRAYS, entities);
            results.addRatio(name + ": Sidestep / plain arrays", sidestep.nanos(), arrays, atMost(1.5));
            String panel = "A dense pass over " + number(entities) + " entities, in nanoseconds an entity";
            results.chart.addPeer(panel, "Plain arrays", arrays.times(1.0 / entities));
            results.chart.addOurs(panel, "Sidestep", sidestep.nanos().times(1.0 / entities));
            for (Holder peer : List.of(Holder.ARTEMIS, Holder.DOMINION, Holder.ASHLEY)) {
                Figure theirs = pass(peer, entities);
                results.addRatio(name + ": " + titleOf(peer) + " / Sidestep", theirs, sidestep.nanos(), atLeast(5));
                results.chart.addPeer(panel, titleOf(peer), theirs.times(1.0 / entities));
            }
            Cost scalar = Jmh.measure(PassBenchmark.class, ours, "-XX:-UseSuperWord");
            results.addRatio(name + ": without vectorising / with", scalar.nanos(), sidestep.nanos(), null);
            addAllocation(name, sidestep);
        }
    }

    private static Figure pass(Holder holder, int entities) {
        return Jmh.measure(PassBenchmark.class, Map.of("holder", holder, "entities", entities))
                .nanos();
    }

    void tick() {
        for (Rules rules : Rules.values()) {
            String name = titleOf(rules) + " mover-tick";
            int most = rules == Rules.ARENA ? 100_000 : 50_000;
            Cost few = tick(rules, 1000, Crowd.Order.BY_PLACE);
            Cost more = tick(rules, 10_000, Crowd.Order.BY_PLACE);
            Cost many = tick(rules, most, Crowd.Order.BY_PLACE);
            Cost shuffled = tick(rules, most, Crowd.Order.SHUFFLED);
            Cost packed = tick(rules, 1000, Crowd.Order.PACKED);
            String largest = name + ": " + number(most);
            results.addRatio(name + ": 10,000 movers / 1,000", more.nanos(), few.nanos(), atMost(1.5));
            results.addRatio(largest + " movers / 1,000", many.nanos(), few.nanos(), atMost(1.5));
            results.addRatio(largest + " with shuffled ids / 1,000", shuffled.nanos(), few.nanos(), atMost(1.5));
            results.addRatio(name + ": 1,000 in one room / 1,000", packed.nanos(), few.nanos(), null);
            addAllocation(name, few, more, many, shuffled, packed);
        }
    }

    private Cost tick(Rules rules, int movers, Crowd.Order order) {
        Cost cost = Jmh.measure(TickBenchmark.class, Map.of("rules", rules, "movers", movers, "order", order));
        String arrangement = switch (order) {
            case BY_PLACE -> "";
            case SHUFFLED -> ", shuffled ids";
            case PACKED -> " in one room";
        };
        String label = titleOf(rules) + ", " + number(movers) + arrangement;
        results.chart.addOurs("A whole tick of the Crowd, in nanoseconds a mover", label, cost.nanos());
        return cost;
    }

    private static String titleOf(Enum<?> constant) {
        return constant.name().charAt(0) + constant.name().substring(1).toLowerCase(Locale.ROOT);
    }

    /** Needs a folder of Doom cases, so it runs only where one is named. */
    void doom() {
        String folder = System.getProperty(DOOM_FOLDER_PROPERTY, "");
        if (folder.isEmpty()) {
            Suite.progress("No Doom demos are timed; name a folder of them with -D" + DOOM_FOLDER_PROPERTY);
            return;
        }
        Cost tic = Jmh.measure(DoomBenchmark.class, Map.of("folder", folder));
        results.add("Doom player-tic on real maps, ns", tic.nanos(), atMost(600), "");
        addAllocation("Doom player-tic", tic);
    }

    void rollback() {
        Cost small = Jmh.measure(RollbackBenchmark.class, Map.of("bodies", 100));
        Cost large = Jmh.measure(RollbackBenchmark.class, Map.of("bodies", 10_000));
        results.addRatio("Rollback of 12 ticks: world of 10,000 / 100", large.nanos(), small.nanos(), atMost(1.2));
        addAllocation("Rollback", small, large);
    }

    void snapshot() {
        Cost sidestep = snapshot(Codec.SIDESTEP);
        String name = "Snapshot encode and decode";
        Figure kryo = snapshot(Codec.KRYO).nanos();
        Figure byHand = snapshot(Codec.KRYO_BY_HAND).nanos();
        results.addRatio(name + ": Kryo / Sidestep", kryo, sidestep.nanos(), atLeast(2));
        results.addRatio(name + ": Kryo with a serializer by hand / Sidestep", byHand, sidestep.nanos(), atLeast(2));
        double bits = SnapshotBenchmark.bitsPerUpdate(Codec.SIDESTEP);
        String kryoBits = number(SnapshotBenchmark.bitsPerUpdate(Codec.KRYO));
        String byHandBits = number(SnapshotBenchmark.bitsPerUpdate(Codec.KRYO_BY_HAND));
        results.add(
                "Snapshot bits an update", Figure.of(bits), atMost(40), "Kryo " + kryoBits + ", by hand " + byHandBits);
        String panel = "Encoding and decoding an entity update, in nanoseconds";
        results.chart.addOurs(panel, "Sidestep, " + number(bits) + " bits", sidestep.nanos());
        results.chart.addPeer(panel, "Kryo, " + kryoBits + " bits", kryo);
        results.chart.addPeer(panel, "Kryo by hand, " + byHandBits + " bits", byHand);
        addAllocation(name, sidestep);
    }

    private static Cost snapshot(Codec codec) {
        return Jmh.measure(SnapshotBenchmark.class, Map.of("codec", codec));
    }

    private void addAllocation(String name, Cost... costs) {
        double bytes = Arrays.stream(costs).mapToDouble(Cost::allocatedBytes).sum();
        results.add(name + ": bytes allocated", Figure.of(bytes), atMost(0), "in all the measured time");
    }
}
