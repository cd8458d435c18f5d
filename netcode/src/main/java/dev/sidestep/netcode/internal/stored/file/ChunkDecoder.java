package dev.sidestep.netcode.internal.stored.file;

import dev.sidestep.ecs.internal.io.VarintReader;
import dev.sidestep.ecs.internal.io.ZigZag;
import java.nio.charset.StandardCharsets;

/** Reads what a {@link ChunkEncoder} wrote, from bytes that are not trusted. */
public final class ChunkDecoder extends VarintReader {
    private static final long MAX_SIGNED_CODE = (1L << (Integer.SIZE + 1)) - 1;

    public ChunkDecoder(byte[] bytes) {
        super(bytes);
    }

    public long number(long max) {
        long value = unsigned();
        if (value < 0 || value > max) {
            throw RecordingFailure.damaged("a number is out of range");
        }
        return value;
    }

    public int count(int max) {
        return (int) number(max);
    }

    public int signed() {
        long code = number(MAX_SIGNED_CODE);
        int value = ZigZag.decode((int) (code >>> 1));
        return (code & 1) == 0 ? value : value << Short.SIZE;
    }

    public long bits() {
        return Integer.toUnsignedLong(signed()) | (long) signed() << Integer.SIZE;
    }

    public byte[] bytes(int maxBytes) {
        return take(count(maxBytes));
    }

    public String text() {
        return new String(bytes(Short.MAX_VALUE), StandardCharsets.UTF_8);
    }

    @Override
    protected RuntimeException cutShort(int lengthBytes) {
        return RecordingFailure.damaged("a chunk ends too soon");
    }

    @Override
    protected RuntimeException tooLong(int endOffset) {
        return RecordingFailure.damaged("a number does not end");
    }
}
