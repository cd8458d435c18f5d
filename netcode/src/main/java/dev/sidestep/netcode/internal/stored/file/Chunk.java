package dev.sidestep.netcode.internal.stored.file;

import java.nio.ByteBuffer;

/**
 * The label before each deflated piece of the file. It has a checksum of its own, so that a damaged length is not taken
 * for a file that was cut short.
 *
 * @param offset where the label starts in the file; not stored
 */
public record Chunk(long offset, int kind, int ticks, int storedBytes, int plainBytes, int checksum) {
    public static final int HEADER = 'H';
    public static final int MESSAGES = 'M';
    public static final int TICKS = 'T';
    public static final int END = 'E';
    public static final int STATE = 'S';

    public static final int LABEL_BYTES = 18;

    /** Deflate never expands its input by an eighth. */
    public static final int MAX_STORED_BYTES = Format.MAX_CHUNK_BYTES / 8 * 9;

    public ByteBuffer label() {
        ByteBuffer label = Format.littleEndian(LABEL_BYTES);
        label.put((byte) kind)
                .put((byte) ticks)
                .putInt(storedBytes)
                .putInt(plainBytes)
                .putInt(checksum);
        return label.putInt(Format.checksumSoFar(label)).flip();
    }

    public static Chunk ofLabel(long offset, ByteBuffer label) {
        Chunk chunk = new Chunk(
                offset, label.get(), Byte.toUnsignedInt(label.get()), label.getInt(), label.getInt(), label.getInt());
        if (Format.checksumSoFar(label) != label.getInt()) {
            throw chunk.damaged("fails its checksum");
        }
        if (Integer.compareUnsigned(chunk.storedBytes, MAX_STORED_BYTES) > 0
                || Integer.compareUnsigned(chunk.plainBytes, Format.MAX_CHUNK_BYTES) > 0
                || chunk.ticks > Format.MAX_TICKS_PER_CHUNK
                || (chunk.ticks > 0) != (chunk.kind == TICKS)) {
            throw chunk.damaged("is out of range");
        }
        return chunk;
    }

    public long end() {
        return offset + LABEL_BYTES + storedBytes;
    }

    public RecordingFailure damaged(String how) {
        return RecordingFailure.damaged("the chunk at byte " + offset + " " + how);
    }
}
