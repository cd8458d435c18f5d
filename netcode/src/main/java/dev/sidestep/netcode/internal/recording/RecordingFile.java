package dev.sidestep.netcode.internal.recording;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;
import org.jspecify.annotations.Nullable;

/** An open file whose every checksum has been checked, with an index of its blocks. Chunks are read when asked for. */
public final class RecordingFile implements AutoCloseable {
    /** A run of ticks that can be read without any other. */
    record Block(long firstTick, Chunk ticks, @Nullable Chunk messages) {
        long lastTick() {
            return firstTick + ticks.ticks() - 1;
        }
    }

    private final FileChannel channel;
    private final long sizeBytes;
    private final int version;
    private final Header header;
    private final List<Block> blocks = new ArrayList<>();
    private boolean isComplete;

    private RecordingFile(FileChannel channel) throws IOException {
        this.channel = channel;
        sizeBytes = channel.size();
        version = readPreamble();
        Chunk first = chunkAt(Format.PREAMBLE_BYTES);
        if (first == null) {
            throw noTicks();
        }
        if (first.kind() != Chunk.HEADER) {
            throw first.damaged("is out of place");
        }
        header = Header.read(inflate(first));
        index(first.end());
        if (blocks.isEmpty()) {
            throw noTicks();
        }
    }

    public static RecordingFile open(Path path) {
        if (Files.exists(path) && !Files.isRegularFile(path)) {
            throw new RecordingFailure("it is not a file");
        }
        try {
            FileChannel channel = FileChannel.open(path);
            try {
                return new RecordingFile(channel);
            } catch (IOException | RuntimeException e) {
                channel.close();
                throw e;
            }
        } catch (IOException e) {
            throw new RecordingFailure(e);
        }
    }

    public int version() {
        return version;
    }

    public Header header() {
        return header;
    }

    public long lastTick() {
        return blocks.get(blocks.size() - 1).lastTick();
    }

    public boolean isComplete() {
        return isComplete;
    }

    Block blockOf(long tick) {
        int low = 0;
        for (int high = blocks.size() - 1; low < high; ) {
            int middle = (low + high) >>> 1;
            if (blocks.get(middle).lastTick() < tick) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return blocks.get(low);
    }

    private RecordingFailure noTicks() {
        return new RecordingFailure(isComplete ? "it holds no ticks" : "it was cut short before its first tick");
    }

    private int readPreamble() {
        ByteBuffer preamble = read(0, (int) Math.min(sizeBytes, Format.PREAMBLE_BYTES));
        if (sizeBytes < Long.BYTES || preamble.getLong() != Format.MAGIC) {
            throw new RecordingFailure("it is not a Sidestep recording");
        }
        if (sizeBytes < Format.PREAMBLE_BYTES) {
            throw noTicks();
        }
        int found = preamble.getInt();
        if (Format.checksumSoFar(preamble) != preamble.getInt() || found < 1) {
            throw RecordingFailure.damaged("its version fails its checksum");
        }
        if (found > Format.VERSION) {
            throw new RecordingFailure("it has format " + found + ", and this release reads up to " + Format.VERSION);
        }
        return found;
    }

    private void index(long offset) {
        long tick = header.firstTick();
        Chunk messages = null;
        for (Chunk chunk = chunkAt(offset); chunk != null; chunk = chunkAt(chunk.end())) {
            stored(chunk);
            if (chunk.kind() == Chunk.TICKS) {
                blocks.add(new Block(tick, chunk, messages));
                tick += chunk.ticks();
                messages = null;
            } else if (chunk.kind() == Chunk.MESSAGES && messages == null) {
                messages = chunk;
            } else if (chunk.kind() == Chunk.END && chunk.end() == sizeBytes) {
                isComplete = true;
            } else {
                throw chunk.damaged("is out of place");
            }
        }
    }

    /** The chunk that starts here, or null if the file ends before it does. */
    private @Nullable Chunk chunkAt(long offset) {
        if (offset + Chunk.LABEL_BYTES > sizeBytes) {
            return null;
        }
        Chunk chunk = Chunk.ofLabel(offset, read(offset, Chunk.LABEL_BYTES));
        return chunk.end() > sizeBytes ? null : chunk;
    }

    private byte[] stored(Chunk chunk) {
        byte[] stored =
                read(chunk.offset() + Chunk.LABEL_BYTES, chunk.storedBytes()).array();
        if (Format.checksum(stored, stored.length) != chunk.checksum()) {
            throw chunk.damaged("fails its checksum");
        }
        return stored;
    }

    /** The array grows with the inflated bytes, so a forged length in the label cannot force a large allocation. */
    ChunkDecoder inflate(Chunk chunk) {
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

    private ByteBuffer read(long offset, int length) {
        ByteBuffer bytes = Format.littleEndian(length);
        try {
            while (bytes.hasRemaining()) {
                if (channel.read(bytes, offset + bytes.position()) < 0) {
                    throw new RecordingFailure("it became shorter while it was open");
                }
            }
        } catch (IOException e) {
            throw new RecordingFailure(e);
        }
        return bytes.flip();
    }

    @Override
    public void close() {
        try {
            channel.close();
        } catch (IOException e) {
            throw new RecordingFailure(e);
        }
    }
}
