package dev.sidestep.netcode.internal.session.packet;

import dev.sidestep.netcode.internal.crypto.NoiseHandshake;
import java.nio.ByteBuffer;

/** The numbers of the connection layer's wire format, as docs/protocol.md lays it out. */
public final class PacketFormat {
    public static final int MAGIC = 0x53535450; // "SSTP"
    public static final int VERSION = 2;

    public static final byte HELLO = 1;
    public static final byte CHALLENGE = 2;
    public static final byte REQUEST = 3;
    public static final byte ACCEPT = 4;
    public static final byte REFUSAL = 5;

    public static final byte DATA = 16;
    public static final byte KEEP_ALIVE = 17;
    public static final byte CLOSE = 18;
    public static final byte PATH_CHALLENGE = 19;
    public static final byte PATH_RESPONSE = 20;
    public static final byte CLOSE_AFTER_DATA = 21;

    public static final byte MODE_OPEN = 0;
    public static final byte MODE_TOKEN = 1;
    public static final byte MODE_TICKET = 2;

    /** Type and nonce in front, checksum behind. */
    public static final int HANDSHAKE_OVERHEAD_BYTES = 1 + Long.BYTES + Integer.BYTES;

    public static final int HELLO_BYTES = 64;
    public static final int COOKIE_BYTES = 16;
    /** Keeps every request longer than the accept that answers it. */
    public static final int REQUEST_PADDING_BYTES = 64;

    public static final int TICKET_BYTES = NoiseHandshake.KEY_BYTES + Long.BYTES;
    /** Route, client id and ticket. */
    public static final int GRANT_BYTES = Integer.BYTES + Long.BYTES + TICKET_BYTES;

    public static final int NUMBER_BITS = 24;
    /** Type and packet number. */
    public static final int SERVER_HEADER_BYTES = Integer.BYTES;
    /** Type, packet number and route. */
    public static final int CLIENT_HEADER_BYTES = SERVER_HEADER_BYTES + Integer.BYTES;

    private PacketFormat() {}

    public static boolean isSealed(byte type) {
        return type >= DATA && type <= CLOSE_AFTER_DATA;
    }

    public static boolean isClose(byte type) {
        return type == CLOSE || type == CLOSE_AFTER_DATA;
    }

    /** Binds the version and the credential into the key exchange. */
    public static byte[] prologue(byte mode, byte[] credential) {
        return ByteBuffer.allocate(Integer.BYTES + Short.BYTES + 1 + credential.length)
                .putInt(MAGIC)
                .putShort((short) VERSION)
                .put(mode)
                .put(credential)
                .array();
    }

    public static byte[] take(ByteBuffer from, int lengthBytes) {
        byte[] bytes = new byte[lengthBytes];
        from.get(bytes);
        return bytes;
    }
}
