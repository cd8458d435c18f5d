package dev.sidestep.demo.cli;

import dev.sidestep.netcode.transport.LinkConditioner;
import dev.sidestep.netcode.transport.LinkConditions;
import dev.sidestep.netcode.transport.Transport;
import picocli.CommandLine.Option;

/** The faults of a simulated link. Over UDP they come on top of the network's own. */
final class LinkOptions {
    private static final int MAX_MILLIS = 10_000;
    private static final int MAX_RATE_KBIT = 10_000_000;
    private static final int DEFAULT_QUEUE_KB = 64;
    private static final int MAX_QUEUE_KB = 16_384;
    private static final int UNSET = -1;

    private LinkConditions conditions = LinkConditions.PERFECT;
    private int rateKbit = UNSET;
    private int queueKb = UNSET;

    @Option(names = "--rtt", paramLabel = "MS", order = 30, description = "Simulated round trip (0).")
    void rtt(String text) {
        conditions = conditions.withRoundTrip(Values.millis("--rtt", text, MAX_MILLIS));
    }

    @Option(
            names = "--jitter",
            paramLabel = "MS",
            order = 31,
            description = "Each one-way delay varies by up to this much either way (0).")
    void jitter(String text) {
        conditions = conditions.withJitter(Values.millis("--jitter", text, MAX_MILLIS));
    }

    @Option(names = "--loss", paramLabel = "PERCENT", order = 32, description = "Packets lost, in each direction (0).")
    void loss(String text) {
        conditions = conditions.withLossPercent(Values.number("--loss", text, 0, 100));
    }

    @Option(names = "--duplicate", paramLabel = "PERCENT", order = 33, description = "Packets delivered twice (0).")
    void duplicate(String text) {
        conditions = conditions.withDuplicatePercent(Values.number("--duplicate", text, 0, 100));
    }

    @Option(
            names = "--link-rate",
            paramLabel = "KBIT",
            order = 34,
            description = "A bottleneck of this many kilobits a second, in each direction (none).")
    void rate(String text) {
        rateKbit = Values.count("--link-rate", text, 1, MAX_RATE_KBIT);
    }

    @Option(names = "--link-queue", paramLabel = "KB", order = 35, description = "The queue before it (64).")
    void queue(String text) {
        queueKb = Values.count("--link-queue", text, 0, MAX_QUEUE_KB);
    }

    LinkConditions conditions() {
        if (rateKbit != UNSET) {
            return conditions.withBottleneck(rateKbit, 1024 * (queueKb == UNSET ? DEFAULT_QUEUE_KB : queueKb));
        }
        if (queueKb != UNSET) {
            throw new UsageException("--link-queue needs --link-rate");
        }
        return conditions;
    }

    /** The transport with these faults, or just itself if none was asked for. */
    static Transport apply(LinkConditions conditions, Transport transport, long seed) {
        return conditions == LinkConditions.PERFECT ? transport : new LinkConditioner(transport, conditions, seed);
    }
}
