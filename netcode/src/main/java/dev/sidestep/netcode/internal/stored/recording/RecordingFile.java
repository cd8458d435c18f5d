package dev.sidestep.netcode.internal.stored.recording;

import dev.sidestep.netcode.internal.stored.file.Chunk;
import dev.sidestep.netcode.internal.stored.file.ChunkDecoder;
import dev.sidestep.netcode.internal.stored.file.ChunkReader;
import dev.sidestep.netcode.internal.stored.file.Format;
import dev.sidestep.netcode.internal.stored.file.RecordingFailure;
import dev.sidestep.netcode.internal.stored.state.Header;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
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
    private final ChunkReader chunks;
    private final int version;
    private final Header header;
    private final List<Block> blocks = new ArrayList<>();
    private boolean isComplete;

    private RecordingFile(FileChannel channel) throws IOException {
        this.channel = channel;
        sizeBytes = channel.size();
        chunks = new ChunkReader(this::read, sizeBytes);
        if (!chunks.startsWith(Format.RECORDING_MAGIC)) {
            throw new RecordingFailure("it is not a Sidestep recording");
        }
        if (sizeBytes < Format.PREAMBLE_BYTES) {
            throw noTicks();
        }
        version = chunks.version();
        Chunk first = chunks.chunkAt(Format.PREAMBLE_BYTES);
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

    private void index(long offset) {
        long tick = header.firstTick();
        Chunk messages = null;
        for (Chunk chunk = chunks.chunkAt(offset); chunk != null; chunk = chunks.chunkAt(chunk.end())) {
            chunks.stored(chunk);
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

    ChunkDecoder inflate(Chunk chunk) {
        return chunks.inflate(chunk);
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
