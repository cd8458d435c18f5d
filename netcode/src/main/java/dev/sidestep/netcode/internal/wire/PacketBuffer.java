package dev.sidestep.netcode.internal.wire;

import dev.sidestep.ecs.internal.guard.UnsafeAccess;
import net.openhft.chronicle.bytes.Bytes;

/**
 * One fixed array, seen as Chronicle {@link Bytes}. All {@code Bytes} are made here, on the heap, where they need no JVM flag and no release.
 *
 * <p>The first of them makes Chronicle start its releaser thread, which they never need. It is left to idle: stopping
 * it cannot be undone, and would make a host that uses Chronicle later unmap and free on its own threads.
 *
 * <p>The browser's build has a stand-in for this class.
 */
public final class PacketBuffer {
    private final byte[] array;
    private final Bytes<?> bytes;

    public PacketBuffer(int capacityBytes) {
        array = new byte[capacityBytes];
        try {
            bytes = Bytes.wrapForWrite(array);
        } catch (LinkageError e) {
            throw UnsafeAccess.explain(e);
        }
        // The owner may hand its endpoint from one thread to another, as when it builds it and then starts a host.
        bytes.singleThreadedCheckDisabled(true);
        bytes.writePosition(capacityBytes);
    }

    public byte[] array() {
        return array;
    }

    /** The eight bytes from {@code 8 * index} on, lowest first. */
    long word(int index) {
        return bytes.readLong((long) index * Long.BYTES);
    }

    void putWord(int index, long word) {
        bytes.writeLong((long) index * Long.BYTES, word);
    }

    /** The Chronicle view, emptied for writing from the start. */
    public Bytes<?> clear() {
        return bytes.clear();
    }
}
