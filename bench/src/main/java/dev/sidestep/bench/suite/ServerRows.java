package dev.sidestep.bench.suite;

import static dev.sidestep.bench.suite.Results.number;
import static dev.sidestep.bench.suite.Target.atLeast;
import static dev.sidestep.bench.suite.Target.atMost;

import dev.sidestep.bench.server.NpcCells;
import dev.sidestep.bench.server.ServerRun;
import dev.sidestep.bench.server.Stretch;
import dev.sidestep.bench.server.Traffic;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The rows about whole servers. The two sides of a ratio take turns, so that a noisy spell falls on both. */
final class ServerRows {
    private static final int FEW = 100;
    private static final int THOUSAND = 1000;
    private static final int MANY = 2000;
    private static final int CELL_ROUNDS = 20;
    private static final int CELL_TICKS = 20;
    private static final int MOVERS_PER_CELL = 10_000;
    private static final double TICK_NS = 1e9 / 60;

    private final Results results;
    private Map<Integer, Traffic> recorded = Map.of();

    ServerRows(Results results) {
        this.results = results;
    }

    void udp() {
        Traffic traffic = traffic(THOUSAND);
        Traffic many = traffic(MANY);
        Suite.progress("1,000 and 2,000 clients over UDP, beside the bare socket calls");
        List<List<Stretch>> runs = takeTurns(List.of(
                () -> ServerRun.onLoopback(traffic),
                () -> ServerRun.ofBareSockets(traffic),
                () -> ServerRun.onLoopback(many)));
        List<Stretch> server = runs.get(0);
        Figure tick = Figure.of(server, Stretch::meanNs);
        Figure bare = Figure.of(runs.get(1), Stretch::meanNs);
        String name = "Server tick, 1,000 clients on UDP";
        results.addRatio(name + ": whole / bare socket calls", tick, bare, atMost(2));
        results.add(name + ": p50, ns", percentile(server, 50), null, "a tick without a snapshot");
        results.add(name + ": p99, ns", percentile(server, 99), null, "a tick with one");
        results.addRatio(name + ": share of receiving", Figure.of(server, Stretch::receiveNs), tick, null);
        results.addRatio(name + ": share of systems", Figure.of(server, Stretch::systemsNs), tick, null);
        results.addRatio(name + ": share of snapshots", Figure.of(server, Stretch::snapshotsNs), tick, null);
        results.addAllocation(
                name + ", beyond the bare socket calls",
                Figure.of(server, Stretch::allocatedBytes)
                        .with(Figure.of(runs.get(1), Stretch::allocatedBytes), (all, theirs) -> all - theirs));
        String panel = "A server tick with 1,000 clients on UDP, in milliseconds of one core";
        results.chart.addOurs(panel, "Sidestep, sockets included", tick.times(1e-6));
        results.chart.addPeer(panel, "The bare socket calls", bare.times(1e-6));
        addCapacity("Clients that one core holds at 60 Hz, by the mean tick", server, runs.get(2), Stretch::meanNs);
        addCapacity("The same, by a tick with snapshots", server, runs.get(2), Stretch::snapshotTickNs);
    }

    private static Figure percentile(List<Stretch> stretches, int percent) {
        List<Long> tickNs = stretches.stream()
                .flatMap(stretch -> stretch.tickNs().stream())
                .sorted()
                .toList();
        return Figure.of((double) tickNs.get((tickNs.size() - 1) * percent / 100));
    }

    /** Estimates it as the place where the line through the times of two sizes reaches 1/60 s. */
    private void addCapacity(String name, List<Stretch> thousand, List<Stretch> many, ToDoubleFunction<Stretch> time) {
        Figure thousandNs = Figure.of(thousand, time);
        Figure manyNs = Figure.of(many, time);
        results.add(
                name,
                thousandNs.with(manyNs, (low, high) -> THOUSAND + (MANY - THOUSAND) * (TICK_NS - low) / (high - low)),
                null,
                number(thousandNs.median()) + " ns at 1,000, " + number(manyNs.median()) + " ns at 2,000");
    }

    void clients() {
        Traffic few = traffic(FEW);
        Traffic many = traffic(MANY);
        Suite.progress("100 and 2,000 clients in memory");
        List<List<Stretch>> runs = takeTurns(List.of(() -> ServerRun.inMemory(many), () -> ServerRun.inMemory(few)));
        results.addRatio(
                "Server work for each client: 2,000 clients / 100",
                Figure.of(runs.get(0), Stretch::meanNs).times(1.0 / MANY),
                Figure.of(runs.get(1), Stretch::meanNs).times(1.0 / FEW),
                atMost(1.5));
        results.add(
                "Others in view: 2,000 clients / 100",
                Figure.of(many.meanOthersInView() / few.meanOthersInView()),
                null,
                number(many.meanOthersInView()) + " / " + number(few.meanOthersInView()));
        results.addAllocation("Server tick, 2,000 clients in memory", Figure.of(runs.get(0), Stretch::allocatedBytes));
        Figure retained = Figure.of(ServerRun.retainedBytesPerClient(many));
        results.add("Bytes retained for a client", retained, atMost(256 << 10), "its mover included");
    }

    void threads() {
        Traffic traffic = traffic(MANY);
        Suite.progress("The snapshots of 2,000 clients, on one thread and on two");
        List<List<Stretch>> runs =
                takeTurns(List.of(() -> ServerRun.ofThreads(traffic, 1), () -> ServerRun.ofThreads(traffic, 2)));
        results.addRatio(
                "Snapshots of 2,000 clients: one thread / two",
                Figure.of(runs.get(0), Stretch::snapshotsNs),
                Figure.of(runs.get(1), Stretch::snapshotsNs),
                atLeast(1.6));
        results.addAllocation(
                "Server tick, 2,000 clients on two threads", Figure.of(runs.get(1), Stretch::allocatedBytes));
        cells();
    }

    private void cells() {
        Suite.progress("Two cells, on one thread and on two");
        try (NpcCells one = new NpcCells(2, MOVERS_PER_CELL, 1);
                NpcCells two = new NpcCells(2, MOVERS_PER_CELL, 2)) {
            List<Stretch> ofOne = new ArrayList<>();
            List<Stretch> ofTwo = new ArrayList<>();
            for (int round = 0; round < CELL_ROUNDS; round++) {
                ofOne.add(one.play(CELL_TICKS));
                ofTwo.add(two.play(CELL_TICKS));
            }
            if (!one.hashes().equals(two.hashes())) {
                throw new IllegalStateException("two threads computed another state than one");
            }
            results.addRatio(
                    "Two cells of 10,000 movers: one thread / two",
                    Figure.of(ofOne, Stretch::meanNs),
                    Figure.of(ofTwo, Stretch::meanNs),
                    atLeast(1.6));
            results.addAllocation("Two cells on two threads", Figure.of(ofTwo, Stretch::allocatedBytes));
        }
        Figure retained = Figure.of(NpcCells.retainedBytesPerMover(MOVERS_PER_CELL));
        results.add("Bytes retained for a mover", retained, atMost(2 << 10), "its history and its bot included");
    }

    /** Recording is not timed, so all sizes are recorded at once. */
    private Traffic traffic(int clients) {
        if (recorded.isEmpty()) {
            Suite.progress("Recording the traffic of 100, 1,000 and 2,000 bot clients, which takes about two minutes");
            recorded = Stream.of(MANY, THOUSAND, FEW)
                    .parallel()
                    .collect(Collectors.toConcurrentMap(Function.identity(), Traffic::new));
        }
        return Objects.requireNonNull(recorded.get(clients));
    }

    /** Returns the stretches of each side. Recording and settling have warmed up the JIT. */
    private static List<List<Stretch>> takeTurns(List<Supplier<ServerRun>> sides) {
        List<List<Stretch>> stretches =
                sides.stream().<List<Stretch>>map(unused -> new ArrayList<>()).toList();
        List<ServerRun> runs = sides.stream().map(Supplier::get).toList();
        for (int round = 0; round < ServerRun.STRETCHES; round++) {
            for (int side = 0; side < runs.size(); side++) {
                stretches.get(side).add(runs.get(side).next());
            }
        }
        runs.forEach(ServerRun::close);
        return stretches;
    }
}
