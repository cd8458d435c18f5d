package dev.sidestep.netcode.internal.stored.save;

import dev.sidestep.ecs.internal.engine.Engine;
import dev.sidestep.netcode.internal.stored.file.Chunk;
import dev.sidestep.netcode.internal.stored.file.ChunkEncoder;
import dev.sidestep.netcode.internal.stored.file.ChunkReader;
import dev.sidestep.netcode.internal.stored.file.ChunkWriter;
import dev.sidestep.netcode.internal.stored.file.Format;
import dev.sidestep.netcode.internal.stored.file.RecordingFailure;
import dev.sidestep.netcode.internal.stored.state.Header;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.channels.Channels;
import org.jspecify.annotations.Nullable;

/** Writes and reads the bytes of a save, which docs/saves.md describes: a recording's header, and one whole state. */
public final class SaveCodec {
    public static final int MAX_BYTES = Format.PREAMBLE_BYTES + 2 * (Chunk.LABEL_BYTES + Chunk.MAX_STORED_BYTES);

    private static final int USUAL_CHUNK_BYTES = 1 << 12;

    private SaveCodec() {}

    /** Codes a state. A restore lets go of the keys of the {@code avatars}. */
    public static byte[] encode(Header header, Engine engine, long[] avatars) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ChunkWriter file = new ChunkWriter(Channels.newChannel(bytes))) {
            ChunkEncoder plain = new ChunkEncoder(USUAL_CHUNK_BYTES);
            file.writePreamble(Format.SAVE_MAGIC, Format.VERSION);
            header.write(plain);
            file.write(Chunk.HEADER, 0, plain.array(), plain.length());
            plain.truncate(0);
            SavedWorld.write(engine, avatars, plain);
            file.write(Chunk.STATE, 0, plain.array(), plain.length());
        } catch (IOException e) {
            throw new RecordingFailure(e);
        }
        return bytes.toByteArray();
    }

    /** Checks all of the bytes, so that what it returns can be restored without fail. */
    public static SavedWorld decode(byte[] bytes) {
        ChunkReader chunks = new ChunkReader(
                (offset, length) -> Format.littleEndian(length)
                        .put(bytes, (int) offset, length)
                        .flip(),
                bytes.length);
        if (bytes.length >= Long.BYTES && !chunks.startsWith(Format.SAVE_MAGIC)) {
            throw new RecordingFailure("it is not a Sidestep save");
        }
        if (bytes.length < Format.PREAMBLE_BYTES) {
            throw cutShort(bytes);
        }
        chunks.version();
        Chunk header = expect(Chunk.HEADER, chunks.chunkAt(Format.PREAMBLE_BYTES), bytes);
        Chunk state = expect(Chunk.STATE, chunks.chunkAt(header.end()), bytes);
        if (state.end() != bytes.length) {
            throw RecordingFailure.damaged("more follows its end at byte " + state.end());
        }
        return new SavedWorld(Header.read(chunks.inflate(header)), chunks.inflate(state));
    }

    private static Chunk expect(int kind, @Nullable Chunk chunk, byte[] bytes) {
        if (chunk == null) {
            throw cutShort(bytes);
        }
        if (chunk.kind() != kind) {
            throw chunk.damaged("is out of place");
        }
        return chunk;
    }

    private static RecordingFailure cutShort(byte[] bytes) {
        return new RecordingFailure("it was cut short after " + bytes.length + " bytes");
    }
}
