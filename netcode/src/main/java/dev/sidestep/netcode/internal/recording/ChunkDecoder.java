package dev.sidestep.netcode.internal.recording;

import dev.sidestep.ecs.internal.io.VarintReader;
import dev.sidestep.ecs.internal.io.ZigZag;
import java.nio.charset.StandardCharsets;

/** Reads what a {@link ChunkEncoder} wrote, from bytes that are not trusted. */
final class ChunkDecoder extends VarintReader {
    private static final long MAX_SIGNED_CODE = (1L << (Integer.SIZE + 1)) - 1;

    ChunkDecoder(byte[] bytes) {
        super(bytes);
    }

    long number(long max) {
        long value = unsigned();
        if (value < 0 || value > max) {
            throw RecordingFailure.damaged("a number is out of range");
        }
        return value;
    }

    int count(int max) {
        return (int) number(max);
    }

    int signed() {
        long code = number(MAX_SIGNED_CODE);
        int value = ZigZag.decode((int) (code >>> 1));
        return (code & 1) == 0 ? value : value << Short.SIZE;
    }

    long bits() {
        return Integer.toUnsignedLong(signed()) | (long) signed() << Integer.SIZE;
    }

    byte[] bytes(int maxBytes) {
        return take(count(maxBytes));
    }

    String text() {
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
