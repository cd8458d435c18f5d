package dev.sidestep.demo.show;

import dev.sidestep.netcode.transport.LinkConditioner;
import dev.sidestep.netcode.transport.LinkConditions;
import dev.sidestep.netcode.transport.Transport;
import org.jspecify.annotations.Nullable;

/** The faults that a player adds to the network. They carry over from one connection to the next. */
final class SimulatedLink {
    private final long seed;
    private LinkConditions conditions;
    private @Nullable LinkConditioner link;

    SimulatedLink(LinkConditions conditions, long seed) {
        this.conditions = conditions;
        this.seed = seed;
    }

    /** Gives a transport the present conditions. It takes the place of the last one. */
    Transport open(Transport transport) {
        link = new LinkConditioner(transport, conditions, seed);
        return link;
    }

    void set(LinkConditions conditions) {
        this.conditions = conditions;
        if (link != null) {
            link.set(conditions);
        }
    }

    void flush(long nowNs) {
        if (link != null && link.isOpen()) {
            link.flush(nowNs);
        }
    }
}
