package dev.sidestep.movement.internal.wad;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;

/** One lump of a map, read as a table of records made of 16-bit words. */
final class Lump {
    private final String source;
    private final String name;
    private final ByteBuffer bytes;
    private final int recordBytes;

    /** @param source the file and the map, for error messages */
    Lump(String source, String name, ByteBuffer bytes, int recordBytes) throws WadException {
        this.source = source;
        this.name = name;
        this.bytes = bytes.slice().order(ByteOrder.LITTLE_ENDIAN);
        this.recordBytes = recordBytes;
        if (bytes.remaining() % recordBytes != 0) {
            throw fault("is truncated: " + bytes.remaining() + " bytes are not a whole number of " + recordBytes
                    + "-byte records");
        }
    }

    /** The text in up to {@code length} bytes, which ends at the first zero. */
    static String text(ByteBuffer bytes, int offset, int length) {
        byte[] text = new byte[Math.min(length, bytes.limit() - offset)];
        bytes.get(offset, text);
        int end = 0;
        while (end < text.length && text[end] != 0) {
            end++;
        }
        return new String(text, 0, end, StandardCharsets.ISO_8859_1);
    }

    int records() {
        return bytes.limit() / recordBytes;
    }

    int signed(int record, int word) {
        return bytes.getShort(record * recordBytes + word * Short.BYTES);
    }

    int unsigned(int record, int word) {
        return signed(record, word) & 0xFFFF;
    }

    /** A word that must be the number of a record of {@code target}. */
    int reference(int record, int word, Lump target) throws WadException {
        return checked(record, unsigned(record, word), target);
    }

    int checked(int record, int index, Lump target) throws WadException {
        if (index >= target.records()) {
            throw fault("entry " + record + " refers to entry " + index + " of " + target.name + ", which has "
                    + target.records());
        }
        return index;
    }

    WadException fault(String cause) {
        return new WadException(source, name + " " + cause);
    }
}
