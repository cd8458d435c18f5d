package dev.sidestep.netcode.internal.stored.recording;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.sidestep.netcode.internal.stored.file.Chunk;
import dev.sidestep.netcode.internal.stored.file.ChunkWriter;
import dev.sidestep.netcode.internal.stored.file.Format;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.zip.Inflater;
import java.util.zip.InflaterOutputStream;

/**
 * A recording or a save without the deflating and the checksums, which a fuzzer could never get past. Each chunk is its kind, its
 * number of ticks, its content and a mark.
 */
public final class PlainChunks {
    private static final String MARK = "\r~~\n";

    private PlainChunks() {}

    public static byte[] of(Path recording) throws IOException {
        ByteBuffer file = ByteBuffer.wrap(Files.readAllBytes(recording));
        ByteArrayOutputStream plain = new ByteArrayOutputStream();
        for (int offset = Format.PREAMBLE_BYTES; offset < file.limit(); ) {
            Chunk chunk =
                    Chunk.ofLabel(offset, file.slice(offset, Chunk.LABEL_BYTES).order(ByteOrder.LITTLE_ENDIAN));
            plain.write(chunk.kind());
            plain.write(chunk.ticks());
            try (InflaterOutputStream inflating = new InflaterOutputStream(plain, new Inflater(true))) {
                inflating.write(file.array(), offset + Chunk.LABEL_BYTES, chunk.storedBytes());
            }
            plain.writeBytes(MARK.getBytes(ISO_8859_1));
            offset = (int) chunk.end();
        }
        return plain.toByteArray();
    }

    public static byte[] toRecording(byte[] plain) throws IOException {
        return toFile(Format.RECORDING_MAGIC, plain);
    }

    public static byte[] toSave(byte[] plain) throws IOException {
        return toFile(Format.SAVE_MAGIC, plain);
    }

    private static byte[] toFile(long magic, byte[] plain) throws IOException {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        try (ChunkWriter writer = new ChunkWriter(Channels.newChannel(file))) {
            writer.writePreamble(magic, Format.VERSION);
            for (String text : new String(plain, ISO_8859_1).split(MARK, -1)) {
                byte[] chunk = text.getBytes(ISO_8859_1);
                if (chunk.length >= 2) {
                    writer.write(chunk[0], chunk[1], Arrays.copyOfRange(chunk, 2, chunk.length), chunk.length - 2);
                }
            }
        }
        return file.toByteArray();
    }
}
