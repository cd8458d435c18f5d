package dev.sidestep.netcode.internal.stored.file;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;
import java.util.Arrays;
import java.util.zip.Deflater;

/** Deflates chunks and writes them out. One thread uses it at a time. */
public final class ChunkWriter implements AutoCloseable {
    private final WritableByteChannel channel;
    private final Deflater deflater = new Deflater(Deflater.BEST_SPEED, true);
    private byte[] stored = new byte[1 << 12];

    public ChunkWriter(WritableByteChannel channel) {
        this.channel = channel;
    }

    public void writePreamble(long magic, int version) throws IOException {
        ByteBuffer preamble =
                Format.littleEndian(Format.PREAMBLE_BYTES).putLong(magic).putInt(version);
        writeFully(preamble.putInt(Format.checksumSoFar(preamble)).flip());
    }

    public void write(int kind, int ticks, byte[] plain, int plainBytes) throws IOException {
        deflater.reset();
        deflater.setInput(plain, 0, plainBytes);
        deflater.finish();
        int length = 0;
        while (!deflater.finished()) {
            if (length == stored.length) {
                stored = Arrays.copyOf(stored, 2 * length);
            }
            length += deflater.deflate(stored, length, stored.length - length);
        }
        writeFully(new Chunk(0, kind, ticks, length, plainBytes, Format.checksum(stored, length)).label());
        writeFully(ByteBuffer.wrap(stored, 0, length));
    }

    private void writeFully(ByteBuffer bytes) throws IOException {
        while (bytes.hasRemaining()) {
            channel.write(bytes);
        }
    }

    @Override
    public void close() throws IOException {
        deflater.end();
        channel.close();
    }
}
