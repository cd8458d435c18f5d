package dev.sidestep.netcode.internal.server.snapshot;

import dev.sidestep.netcode.internal.wire.BitWriter;
import java.util.ArrayList;
import java.util.List;

/** The packets of a few clients' snapshots, from when any thread has written them until the polling thread sends them. */
final class PacketBatch {
    /** One packet of a snapshot. It can be decoded without the others. */
    static final class Part {
        final BitWriter out = new BitWriter();
        long segmentNote;

        /** It covers the handles from where the part before it ends, up to this one. */
        int toHandle;
    }

    int size;

    private final List<Part> parts = new ArrayList<>();

    Part add() {
        if (size == parts.size()) {
            parts.add(new Part());
        }
        return parts.get(size++);
    }

    Part get(int index) {
        return parts.get(index);
    }
}
