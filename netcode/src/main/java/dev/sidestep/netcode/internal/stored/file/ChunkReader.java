package dev.sidestep.netcode.internal.stored.file;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;
import org.jspecify.annotations.Nullable;

/** Reads what a {@link ChunkWriter} wrote, from bytes that are not trusted. */
public final class ChunkReader {
    /** Copies a range that lies within the whole into a little-endian buffer of its own. */
    public interface Source {
        ByteBuffer read(long offset, int lengthBytes);
    }

    private final Source source;
    private final long sizeBytes;

    public ChunkReader(Source source, long sizeBytes) {
        this.source = source;
        this.sizeBytes = sizeBytes;
    }

    public boolean startsWith(long magic) {
        return sizeBytes >= Long.BYTES && source.read(0, Long.BYTES).getLong() == magic;
    }

    /** The version in a preamble that is known to be whole. */
    public int version() {
        ByteBuffer preamble = source.read(0, Format.PREAMBLE_BYTES).position(Long.BYTES);
        int found = preamble.getInt();
        if (Format.checksumSoFar(preamble) != preamble.getInt() || found < 1) {
            throw RecordingFailure.damaged("its version fails its checksum");
        }
        if (found > Format.VERSION) {
            throw new RecordingFailure("it has format " + found + ", and this release reads up to " + Format.VERSION);
        }
        return found;
    }

    /** The chunk that starts here, or null if the file ends before it does. */
    @Nullable
    public Chunk chunkAt(long offset) {
        if (offset + Chunk.LABEL_BYTES > sizeBytes) {
            return null;
        }
        Chunk chunk = Chunk.ofLabel(offset, source.read(offset, Chunk.LABEL_BYTES));
        return chunk.end() > sizeBytes ? null : chunk;
    }

    public byte[] stored(Chunk chunk) {
        byte[] stored = source.read(chunk.offset() + Chunk.LABEL_BYTES, chunk.storedBytes())
                .array();
        if (Format.checksum(stored, stored.length) != chunk.checksum()) {
            throw chunk.damaged("fails its checksum");
        }
        return stored;
    }

    /** The array grows with the inflated bytes, so a forged length in the label cannot force a large allocation. */
    public ChunkDecoder inflate(Chunk chunk) {
        Inflater inflater = new Inflater(true);
        try {
            inflater.setInput(stored(chunk));
            byte[] plain = new byte[0];
            int length = 0;
            for (int more = 1; more > 0 && length < chunk.plainBytes(); length += more) {
                plain = Arrays.copyOf(plain, Math.min(chunk.plainBytes(), 2 * (length + chunk.storedBytes())));
                more = inflater.inflate(plain, length, plain.length - length);
            }
            if (length != chunk.plainBytes()) {
                throw chunk.damaged("is shorter than it says");
            }
            return new ChunkDecoder(plain);
        } catch (DataFormatException e) {
            throw chunk.damaged("does not inflate");
        } finally {
            inflater.end();
        }
    }
}
