package dev.sidestep.bench.suite;

import static dev.sidestep.bench.suite.Results.number;
import static dev.sidestep.bench.suite.Target.atLeast;
import static dev.sidestep.bench.suite.Target.atMost;

import dev.sidestep.bench.Allocation;
import dev.sidestep.bench.Crowd;
import dev.sidestep.bench.DoomBenchmark;
import dev.sidestep.bench.TickBenchmark;
import dev.sidestep.bench.TickBenchmark.Rules;
import dev.sidestep.bench.codec.RollbackBenchmark;
import dev.sidestep.bench.codec.SnapshotBenchmark;
import dev.sidestep.bench.codec.SnapshotBenchmark.Codec;
import dev.sidestep.bench.pass.PassBenchmark;
import dev.sidestep.bench.pass.PassBenchmark.Holder;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;

/** The rows about the simulation and the codec. */
final class SimulationRows {
    private static final String DOOM_FOLDER_PROPERTY = "sidestep.doom.traces";

    private record Size(int movers, Crowd.Order order, String label) {}

    private final Results results;

    SimulationRows(Results results) {
        this.results = results;
    }

    void pass() {
        List<Holder> holders = List.of(Holder.values());
        for (int entities : List.of(10_000, 100_000)) {
            String name = "Dense pass of " + number(entities);
            Suite.progress(name);
            List<Cost> costs = Turns.measure(
                    1, holders.stream().map(holder -> pass(holder, entities)).toList());
            Cost sidestep = costs.get(holders.indexOf(Holder.SIDESTEP));
            String panel = "A dense pass over " + number(entities) + " entities, in nanoseconds an entity";
            results.chart.addOurs(panel, "Sidestep", sidestep.nanos().times(1.0 / entities));
            Figure arrays = costs.get(holders.indexOf(Holder.ARRAYS)).nanos();
            results.addRatio(name + ": Sidestep / plain arrays", sidestep.nanos(), arrays, atMost(1.5));
            results.chart.addPeer(panel, "Plain arrays", arrays.times(1.0 / entities));
            for (Holder peer : List.of(Holder.ARTEMIS, Holder.DOMINION, Holder.ASHLEY)) {
                Figure theirs = costs.get(holders.indexOf(peer)).nanos();
                results.addRatio(name + ": " + titleOf(peer) + " / Sidestep", theirs, sidestep.nanos(), atLeast(5));
                results.chart.addPeer(panel, titleOf(peer), theirs.times(1.0 / entities));
            }
            Map<String, Object> ours = Map.of("holder", Holder.SIDESTEP, "entities", entities);
            Cost scalar = Jmh.measure(PassBenchmark.class, ours, "-XX:-UseSuperWord");
            results.addRatio(name + ": without vectorising / with", scalar.nanos(), sidestep.nanos(), null);
            addAllocation(name, List.of(sidestep));
        }
    }

    private static Consumer<Allocation> pass(Holder holder, int entities) {
        PassBenchmark benchmark = new PassBenchmark();
        benchmark.holder = holder;
        benchmark.entities = entities;
        benchmark.create();
        return benchmark::pass;
    }

    void tick() {
        for (Rules rules : Rules.values()) {
            String name = titleOf(rules) + " mover-tick";
            Suite.progress(name);
            int most = rules == Rules.ARENA ? 100_000 : 50_000;
            List<Size> sizes = List.of(
                    new Size(1000, Crowd.Order.BY_PLACE, "1,000 movers"),
                    new Size(10_000, Crowd.Order.BY_PLACE, "10,000 movers"),
                    new Size(most, Crowd.Order.BY_PLACE, number(most) + " movers"),
                    new Size(most, Crowd.Order.SHUFFLED, number(most) + " with shuffled ids"),
                    new Size(1000, Crowd.Order.PACKED, "1,000 in one room"));
            List<Cost> costs = Turns.measure(
                    TickBenchmark.MOVER_TICKS,
                    sizes.stream().map(size -> tick(rules, size)).toList());
            for (int i = 0; i < sizes.size(); i++) {
                Size size = sizes.get(i);
                Figure nanos = costs.get(i).nanos();
                String panel = "A whole tick of the Crowd, in nanoseconds a mover";
                results.chart.addOurs(panel, titleOf(rules) + ", " + size.label(), nanos);
                if (i > 0) {
                    Target target = size.order() == Crowd.Order.PACKED ? null : atMost(1.5);
                    results.addRatio(
                            name + ": " + size.label() + " / 1,000",
                            nanos,
                            costs.get(0).nanos(),
                            target);
                }
            }
            addAllocation(name, costs);
        }
    }

    private static Consumer<Allocation> tick(Rules rules, Size size) {
        TickBenchmark benchmark = new TickBenchmark();
        benchmark.rules = rules;
        benchmark.movers = size.movers();
        benchmark.order = size.order();
        benchmark.gather();
        return benchmark::moverTicks;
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
        addAllocation("Doom player-tic", List.of(tic));
    }

    void rollback() {
        Suite.progress("Rollback");
        List<Cost> costs = Turns.measure(1, List.of(rollback(10_000), rollback(100)));
        results.addRatio(
                "Rollback of 12 ticks: world of 10,000 / 100",
                costs.get(0).nanos(),
                costs.get(1).nanos(),
                atMost(1.2));
        addAllocation("Rollback", costs);
    }

    private static Consumer<Allocation> rollback(int bodies) {
        RollbackBenchmark benchmark = new RollbackBenchmark();
        benchmark.bodies = bodies;
        benchmark.predict();
        return benchmark::rollBack;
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
        addAllocation(name, List.of(sidestep));
    }

    private static Cost snapshot(Codec codec) {
        return Jmh.measure(SnapshotBenchmark.class, Map.of("codec", codec));
    }

    private void addAllocation(String name, List<Cost> costs) {
        results.addAllocation(
                name,
                costs.stream()
                        .map(Cost::allocatedBytes)
                        .reduce(Figure.of(0), (sum, more) -> sum.with(more, Double::sum)));
    }
}
