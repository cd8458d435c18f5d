package dev.sidestep.demo.cli;

import dev.sidestep.netcode.transport.LinkConditioner;
import dev.sidestep.netcode.transport.LinkConditions;
import dev.sidestep.netcode.transport.Transport;
import picocli.CommandLine.Option;

/** The faults of a simulated link. Over UDP they come on top of the network's own. */
final class LinkOptions {
    private static final int MAX_MILLIS = 10_000;

    private LinkConditions conditions = LinkConditions.PERFECT;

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

    LinkConditions conditions() {
        return conditions;
    }

    /** The transport with these faults, or just itself if none was asked for. */
    Transport applyTo(Transport transport, long seed) {
        return conditions == LinkConditions.PERFECT ? transport : new LinkConditioner(transport, conditions, seed);
    }
}
