package dev.sidestep.netcode.internal.stored.file;

import dev.sidestep.ecs.internal.io.ZigZag;
import dev.sidestep.netcode.internal.wire.PacketBuffer;
import java.nio.charset.StandardCharsets;
import net.openhft.chronicle.bytes.Bytes;

/** Writes the body of a chunk through Chronicle {@link Bytes}, into an array that doubles up to the largest chunk. */
public final class ChunkEncoder {
    private static final int MAX_NUMBER_BYTES = 10;

    private PacketBuffer buffer;
    private Bytes<?> bytes;

    public ChunkEncoder(int capacityBytes) {
        buffer = new PacketBuffer(capacityBytes);
        bytes = buffer.clear();
    }

    public byte[] array() {
        return buffer.array();
    }

    public int length() {
        return (int) bytes.writePosition();
    }

    public void truncate(int length) {
        bytes.writePosition(length);
    }

    /** A number that is not negative, seven bits to a byte. */
    public void number(long value) {
        reserve(MAX_NUMBER_BYTES);
        bytes.writeStopBit(value);
    }

    /** Any int. It is short if it is near zero, or if only its high half is set, as for an input angle. */
    public void signed(int value) {
        boolean isHighHalfOnly = (short) value == 0;
        int kept = isHighHalfOnly ? value >> Short.SIZE : value;
        number(Integer.toUnsignedLong(ZigZag.encode(kept)) << 1 | (isHighHalfOnly ? 1 : 0));
    }

    public void bits(long value) {
        signed((int) value);
        signed((int) (value >>> Integer.SIZE));
    }

    public void bytes(byte[] value) {
        number(value.length);
        reserve(value.length);
        bytes.write(value);
    }

    public void text(String value) {
        bytes(value.getBytes(StandardCharsets.UTF_8));
    }

    /** Empties it, and makes room for twice what it held, so that the next block seldom has to grow it. */
    public void recycle() {
        int wanted = Math.min(2 * length(), Format.MAX_CHUNK_BYTES);
        truncate(0);
        reserve(wanted);
    }

    private void reserve(int moreBytes) {
        int length = length();
        if (moreBytes > array().length - length) {
            if (moreBytes > Format.MAX_CHUNK_BYTES - length) {
                throw new RecordingFailure("one tick takes more than " + (Format.MAX_CHUNK_BYTES >> 20) + " MiB");
            }
            byte[] old = array();
            buffer = new PacketBuffer(Math.min(Format.MAX_CHUNK_BYTES, Math.max(length + moreBytes, 2 * old.length)));
            bytes = buffer.clear().write(old, 0, length);
        }
    }
}
