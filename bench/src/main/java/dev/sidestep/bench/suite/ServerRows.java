package dev.sidestep.bench.suite;

import static dev.sidestep.bench.suite.Results.number;
import static dev.sidestep.bench.suite.Target.atLeast;
import static dev.sidestep.bench.suite.Target.atMost;

import dev.sidestep.bench.server.NpcCells;
import dev.sidestep.bench.server.ServerRun;
import dev.sidestep.bench.server.ServerRun.Link;
import dev.sidestep.bench.server.Traffic;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** The rows about whole servers. The two sides of a ratio take turns, so that a noisy spell falls on both. */
final class ServerRows {
    private static final int FEW = 100;
    private static final int THOUSAND = 1000;
    private static final int MANY = 2000;
    private static final int ROUNDS = 3;
    private static final int CELL_ROUNDS = 9;
    private static final int CELL_TICKS = 40;
    private static final int MOVERS_PER_CELL = 10_000;
    private static final double TICK_NS = 1e9 / 60;

    private record Rivals(List<ServerRun> first, List<ServerRun> second) {}

    private final Results results;
    private Map<Integer, Traffic> recorded = Map.of();

    ServerRows(Results results) {
        this.results = results;
    }

    void udp() {
        Traffic traffic = traffic(THOUSAND);
        Suite.progress("1,000 clients over UDP, beside the bare socket calls");
        Rivals runs = takeTurns(() -> ServerRun.ofServer(traffic, Link.UDP), () -> ServerRun.ofBareSockets(traffic));
        List<ServerRun> server = runs.first();
        Figure tick = Figure.of(server, ServerRun::meanNs);
        String name = "Server tick, 1,000 clients on UDP";
        Figure bare = Figure.of(runs.second(), ServerRun::meanNs);
        results.addRatio(name + ": whole / bare socket calls", tick, bare, atMost(2));
        results.add(
                name + ": p50, ns", Figure.of(server, run -> run.percentileNs(50)), null, "a tick without a snapshot");
        results.add(name + ": p99, ns", Figure.of(server, run -> run.percentileNs(99)), null, "a tick with one");
        results.addRatio(name + ": share of receiving", Figure.of(server, ServerRun::receiveNs), tick, null);
        results.addRatio(name + ": share of systems", Figure.of(server, ServerRun::systemsNs), tick, null);
        results.addRatio(name + ": share of snapshots", Figure.of(server, ServerRun::snapshotsNs), tick, null);
        double socketBytes = Figure.of(runs.second(), ServerRun::allocatedBytes).median();
        results.add(
                name + ": bytes allocated beyond the JDK's",
                Figure.of(server, run -> run.allocatedBytes() - socketBytes),
                atMost(0),
                "the mean tick; the bare socket calls allocate " + number(socketBytes));
        String panel = "A server tick with 1,000 clients on UDP, in milliseconds of one core";
        results.chart.addOurs(panel, "Sidestep, the socket calls included", tick.times(1e-6));
        results.chart.addPeer(panel, "The bare socket calls", bare.times(1e-6));
        addCapacity(tick);
        Figure snapshotTick = Figure.of(server, ServerRun::snapshotTickNs);
        results.add(
                "Clients for which even a tick with snapshots fits 1/60 s",
                Figure.of(TICK_NS * THOUSAND).over(snapshotTick),
                null,
                "scaled from " + number(snapshotTick.median()) + " ns at 1,000");
    }

    /** Finds where the line through the mean ticks of two sizes reaches the length of a tick. */
    private void addCapacity(Figure tickOfThousand) {
        Suite.progress("2,000 clients over UDP");
        double tickOfTwoThousandNs = ServerRun.ofServer(traffic(MANY), Link.UDP).meanNs();
        double[] capacities = DoubleStream.of(tickOfThousand.low(), tickOfThousand.median(), tickOfThousand.high())
                .map(tickNs -> THOUSAND + (MANY - THOUSAND) * (TICK_NS - tickNs) / (tickOfTwoThousandNs - tickNs))
                .toArray();
        results.add(
                "Clients that one core holds at 60 Hz",
                Figure.of(capacities),
                null,
                "estimated from mean ticks of " + number(tickOfThousand.median()) + " ns at 1,000 and "
                        + number(tickOfTwoThousandNs) + " ns at 2,000");
    }

    void clients() {
        Traffic few = traffic(FEW);
        Traffic many = traffic(MANY);
        Suite.progress("100 and 2,000 clients in memory");
        Rivals runs =
                takeTurns(() -> ServerRun.ofServer(many, Link.MEMORY), () -> ServerRun.ofServer(few, Link.MEMORY));
        results.addRatio(
                "Server work for each client: 2,000 clients / 100",
                Figure.of(runs.first(), ServerRun::meanNs).times(1.0 / many.clients()),
                Figure.of(runs.second(), ServerRun::meanNs).times(1.0 / few.clients()),
                atMost(1.5));
        String inView = number(many.meanOthersInView()) + " / " + number(few.meanOthersInView());
        results.add(
                "Others in view: 2,000 clients / 100",
                Figure.of(many.meanOthersInView() / few.meanOthersInView()),
                null,
                inView);
        addAllocation("Server tick, 2,000 clients in memory", runs.first());
        Figure retained = Figure.of(runs.first(), ServerRun::retainedBytes).times(1.0 / many.clients());
        results.add("Bytes retained for a client", retained, atMost(256 << 10), "its mover included");
    }

    void threads() {
        Traffic traffic = traffic(MANY);
        Suite.progress("The snapshots of 2,000 clients, on one thread and on two");
        Rivals runs = takeTurns(() -> ServerRun.ofThreads(traffic, 1), () -> ServerRun.ofThreads(traffic, 2));
        results.addRatio(
                "Snapshots of 2,000 clients: one thread / two",
                Figure.of(runs.first(), ServerRun::snapshotsNs),
                Figure.of(runs.second(), ServerRun::snapshotsNs),
                atLeast(1.6));
        addAllocation("Server tick, 2,000 clients on two threads", runs.second());

        Suite.progress("Two cells, on one thread and on two");
        try (NpcCells one = new NpcCells(2, MOVERS_PER_CELL, 1);
                NpcCells two = new NpcCells(2, MOVERS_PER_CELL, 2)) {
            double[] oneNs = new double[CELL_ROUNDS];
            double[] twoNs = new double[CELL_ROUNDS];
            for (int round = 0; round < CELL_ROUNDS; round++) {
                oneNs[round] = one.meanTickNs(CELL_TICKS);
                twoNs[round] = two.meanTickNs(CELL_TICKS);
            }
            if (!one.hashes().equals(two.hashes())) {
                throw new IllegalStateException("two threads computed another state than one");
            }
            results.addRatio(
                    "Two cells of 10,000 movers: one thread / two", Figure.of(oneNs), Figure.of(twoNs), atLeast(1.6));
            Figure bytes = Figure.of((double) two.allocatedBytes());
            results.add("Two cells on two threads: bytes allocated", bytes, atMost(0), "in all the measured time");
        }
        Figure retained = Figure.of(NpcCells.retainedBytesPerMover(MOVERS_PER_CELL));
        results.add("Bytes retained for a mover", retained, atMost(2 << 10), "its history and its bot included");
    }

    private void addAllocation(String name, List<ServerRun> runs) {
        results.add(name + ": bytes allocated", Figure.of(runs, ServerRun::allocatedBytes), atMost(0), "the mean tick");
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

    /** The first round warms up the JIT, and does not count. */
    private static Rivals takeTurns(Supplier<ServerRun> first, Supplier<ServerRun> second) {
        List<ServerRun> firstRuns = new ArrayList<>();
        List<ServerRun> secondRuns = new ArrayList<>();
        for (int round = 0; round <= ROUNDS; round++) {
            firstRuns.add(first.get());
            secondRuns.add(second.get());
        }
        return new Rivals(firstRuns.subList(1, ROUNDS + 1), secondRuns.subList(1, ROUNDS + 1));
    }
}
