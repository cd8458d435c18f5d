package dev.sidestep.web.client.internal.standin;

import java.util.zip.Checksum;

/** Stands in for the JDK's. It goes bit by bit, since it checks only handshake packets and tokens. */
public final class CRC32C implements Checksum {
    private static final int REFLECTED_POLYNOMIAL = 0x82F6_3B78;

    private int remainder = -1;

    @Override
    public void update(int oneByte) {
        remainder ^= oneByte & 0xFF;
        for (int bit = 0; bit < Byte.SIZE; bit++) {
            remainder = (remainder >>> 1) ^ (-(remainder & 1) & REFLECTED_POLYNOMIAL);
        }
    }

    @Override
    public void update(byte[] bytes) {
        update(bytes, 0, bytes.length);
    }

    @Override
    public void update(byte[] bytes, int offset, int length) {
        for (int i = offset; i < offset + length; i++) {
            update(bytes[i]);
        }
    }

    @Override
    public long getValue() {
        return Integer.toUnsignedLong(~remainder);
    }

    @Override
    public void reset() {
        remainder = -1;
    }
}
