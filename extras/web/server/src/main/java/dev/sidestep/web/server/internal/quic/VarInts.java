package dev.sidestep.web.server.internal.quic;

import io.netty.buffer.ByteBuf;

/** QUIC's integers, whose first two bits give their length. */
final class VarInts {
    static final long INCOMPLETE = -1;

    private VarInts() {}

    /** Reads nothing if the bytes end too soon. */
    static long read(ByteBuf in) {
        int length = in.isReadable() ? 1 << (in.getUnsignedByte(in.readerIndex()) >> 6) : 1;
        if (in.readableBytes() < length) {
            return INCOMPLETE;
        }
        long value = in.readByte() & 0x3F;
        for (int i = 1; i < length; i++) {
            value = value << 8 | in.readUnsignedByte();
        }
        return value;
    }
}
