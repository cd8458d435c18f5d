package dev.sidestep.web.client.internal.standin;

/** Stands in for the library's, which needs Chronicle Bytes. */
public final class PacketBuffer {
    private final byte[] array;

    public PacketBuffer(int capacityBytes) {
        array = new byte[capacityBytes];
    }

    public byte[] array() {
        return array;
    }

    long word(int index) {
        return LittleEndian.getLong(array, index * Long.BYTES);
    }

    void putWord(int index, long word) {
        LittleEndian.putLong(array, index * Long.BYTES, word);
    }
}
