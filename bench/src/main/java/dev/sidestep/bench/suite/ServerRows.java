package dev.sidestep.bench.suite;

import static dev.sidestep.bench.suite.Results.number;
import static dev.sidestep.bench.suite.Target.atLeast;
import static dev.sidestep.bench.suite.Target.atMost;

import dev.sidestep.bench.server.NpcCells;
import dev.sidestep.bench.server.ServerRun;
import dev.sidestep.bench.server.Stretch;
import dev.sidestep.bench.server.Traffic;
import dev.sidestep.bench.server.Traffic.Links;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** The rows about whole servers. The two sides of a ratio take turns, so that a noisy spell falls on both. */
final class ServerRows {

    private static final int THOUSAND = 1000;
    private static final int MANY = 2000;
    private static final int CELL_ROUNDS = 20;
    private static final int CELL_TICKS = 20;
    private static final int MOVERS_PER_CELL = 10_000;
    private static final double TICK_NS = 1e9 / 60;

    private static final String TICK_PANEL = "A server tick on UDP, in milliseconds of one core";

    // The recorded matches.
    private static final int EQUAL_THOUSAND = 0;
    private static final int MIXED_THOUSAND = 1;
    private static final int MIXED_MANY = 2;

    private final Results results;
    private List<Traffic> recorded = List.of();

    ServerRows(Results results) {
        this.results = results;
    }

    void udp() {
        Traffic equal = traffic(EQUAL_THOUSAND);
        Traffic mixed = traffic(MIXED_THOUSAND);
        Traffic many = traffic(MIXED_MANY);
        Suite.progress("1,000 and 2,000 clients over UDP, beside the bare socket calls");
        List<List<Stretch>> runs = takeTurns(List.of(
                () -> ServerRun.onLoopback(equal),
                () -> ServerRun.ofBareSockets(equal),
                () -> ServerRun.onLoopback(mixed),
                () -> ServerRun.ofBareSockets(mixed),
                () -> ServerRun.onLoopback(many)));
        addTick("UDP tick, 1,000 clients on equal links", runs.get(0), runs.get(1));
        addTick("UDP tick, 1,000 clients on mixed links", runs.get(2), runs.get(3));
        String name = "UDP tick, 2,000 clients on mixed links";
        List<Stretch> server = runs.get(4);
        Figure tick = Figure.of(server, Stretch::meanNs);
        results.addRatio(name + ": p99 / 16.7 ms", percentile(server, 99), Figure.of(TICK_NS), atMost(1));
        results.addRatio(name + ": p99 / median", percentile(server, 99), percentile(server, 50), atMost(1.8));
        results.addRatio(name + ": share of receiving", Figure.of(server, Stretch::receiveNs), tick, null);
        results.addRatio(name + ": share of systems", Figure.of(server, Stretch::systemsNs), tick, null);
        results.addRatio(name + ": share of snapshots", Figure.of(server, Stretch::snapshotsNs), tick, null);
        results.add(name + ": late inputs, %", Figure.of(many.latePercent()), atMost(1), "");
        results.add(
                "Work for each client, mixed links: 2,000 clients / 1,000",
                tick.times(1.0 / MANY)
                        .over(Figure.of(runs.get(2), Stretch::meanNs).times(1.0 / THOUSAND)),
                atMost(1.15),
                "with " + number(many.meanOthersInView()) + " and " + number(mixed.meanOthersInView())
                        + " others in view");
        results.chart.addOurs(TICK_PANEL, "2,000 clients on mixed links", tick.times(1e-6));
    }

    private void addTick(String name, List<Stretch> server, List<Stretch> bare) {
        Figure tick = Figure.of(server, Stretch::meanNs);
        Figure bareTick = Figure.of(bare, Stretch::meanNs);
        results.addRatio(name + ": whole / bare socket calls", tick, bareTick, atMost(2.3));
        results.addRatio(name + ": p99 / median", percentile(server, 99), percentile(server, 50), atMost(1.8));
        results.addAllocation(
                name + ", beyond the bare socket calls",
                Figure.of(server, Stretch::allocatedBytes)
                        .with(Figure.of(bare, Stretch::allocatedBytes), (all, theirs) -> all - theirs));
        results.chart.addOurs(TICK_PANEL, name.replace("UDP tick, ", ""), tick.times(1e-6));
        results.chart.addPeer(TICK_PANEL, "Their bare socket calls", bareTick.times(1e-6));
    }

    private static Figure percentile(List<Stretch> stretches, int percent) {
        List<Long> tickNs = stretches.stream()
                .flatMap(stretch -> stretch.tickNs().stream())
                .sorted()
                .toList();
        return Figure.of((double) tickNs.get((tickNs.size() - 1) * percent / 100));
    }

    void memory() {
        Figure client = Figure.of(ServerRun.retainedBytesPerClient(traffic(MIXED_MANY)));
        results.add("Bytes retained for a client", client, atMost(256 << 10), "its mover included");
        Figure mover = Figure.of(NpcCells.retainedBytesPerMover(MOVERS_PER_CELL));
        results.add("Bytes retained for a mover", mover, atMost(2 << 10), "its history and its bot included");
    }

    void threads() {
        Traffic traffic = traffic(MIXED_MANY);
        Suite.progress("2,000 clients over UDP, on one thread and on two");
        List<List<Stretch>> runs =
                takeTurns(List.of(() -> ServerRun.ofThreads(traffic, 1), () -> ServerRun.ofThreads(traffic, 2)));
        results.addRatio(
                "UDP tick, 2,000 clients on mixed links: one thread / two",
                Figure.of(runs.get(0), Stretch::meanNs),
                Figure.of(runs.get(1), Stretch::meanNs),
                atLeast(1));
        results.addAllocation(
                "The same on two threads, beyond one",
                Figure.of(runs.get(1), Stretch::allocatedBytes)
                        .with(Figure.of(runs.get(0), Stretch::allocatedBytes), (two, one) -> two - one));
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
    }

    /** Recording is not timed, so all sizes are recorded at once. */
    private Traffic traffic(int which) {
        if (recorded.isEmpty()) {
            Suite.progress("Recording the traffic of 1,000 and 2,000 bot clients, which takes a few minutes");
            CompletableFuture<Traffic> many = CompletableFuture.supplyAsync(() -> new Traffic(MANY, Links.MIXED));
            recorded = List.of(new Traffic(THOUSAND, Links.EQUAL), new Traffic(THOUSAND, Links.MIXED), many.join());
        }
        return recorded.get(which);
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
