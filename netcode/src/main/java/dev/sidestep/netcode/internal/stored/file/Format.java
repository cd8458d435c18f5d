package dev.sidestep.netcode.internal.stored.file;

import dev.sidestep.ecs.internal.schema.Schema;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.zip.CRC32C;

/** The constants and limits of the files, which docs/recordings.md and docs/saves.md describe. */
public final class Format {
    /** Recordings and saves share their header and their coding of state, and so their version. */
    public static final int VERSION = 1;

    /** "SIDESTEP" in ASCII, read little-endian like every fixed-width number in the file. */
    public static final long RECORDING_MAGIC = 0x5045_5453_4544_4953L;

    /** "SIDESAVE". */
    public static final long SAVE_MAGIC = 0x4556_4153_4544_4953L;

    /** The magic, the version and a checksum of both. No later format may change these. */
    public static final int PREAMBLE_BYTES = 16;

    public static final int MAX_CHUNK_BYTES = 32 << 20;
    static final int MAX_TICKS_PER_CHUNK = Schema.MAX_TICK_RATE_HZ;
    public static final int MAX_EVENTS_PER_TICK = 1 << 17;

    private static final int MAX_ENTITIES = 1 << 17;
    private static final int MAX_VALUES = 1 << 22;

    private Format() {}

    public static int maxRows(int laneCount) {
        return Math.min(MAX_ENTITIES, MAX_VALUES / Math.max(1, laneCount));
    }

    public static int checksum(byte[] bytes, int length) {
        CRC32C crc = new CRC32C();
        crc.update(bytes, 0, length);
        return (int) crc.getValue();
    }

    /** The checksum of the bytes before a buffer's position. */
    static int checksumSoFar(ByteBuffer bytes) {
        CRC32C crc = new CRC32C();
        crc.update(bytes.duplicate().flip());
        return (int) crc.getValue();
    }

    public static ByteBuffer littleEndian(int bytes) {
        return ByteBuffer.allocate(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }
}
