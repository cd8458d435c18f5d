package dev.sidestep.netcode.internal.session;

import dev.sidestep.netcode.internal.crypto.NoiseHandshake;
import java.nio.ByteBuffer;

/** The numbers of the connection layer's wire format, as docs/protocol.md lays it out. */
final class Wire {
    static final int MAGIC = 0x53535450; // "SSTP"
    static final int VERSION = 2;

    static final byte HELLO = 1;
    static final byte CHALLENGE = 2;
    static final byte REQUEST = 3;
    static final byte ACCEPT = 4;
    static final byte REFUSAL = 5;

    static final byte DATA = 16;
    static final byte KEEP_ALIVE = 17;
    static final byte CLOSE = 18;
    static final byte PATH_CHALLENGE = 19;
    static final byte PATH_RESPONSE = 20;
    static final byte CLOSE_AFTER_DATA = 21;

    static final byte MODE_OPEN = 0;
    static final byte MODE_TOKEN = 1;
    static final byte MODE_TICKET = 2;

    /** Type and nonce in front, checksum behind. */
    static final int HANDSHAKE_FRAME_BYTES = 1 + Long.BYTES + Integer.BYTES;

    static final int HELLO_BYTES = 64;
    static final int COOKIE_BYTES = 16;
    /** Keeps every request longer than the accept that answers it. */
    static final int REQUEST_PADDING_BYTES = 64;

    static final int TICKET_BYTES = NoiseHandshake.KEY_BYTES + Long.BYTES;
    /** Route, client id and ticket. */
    static final int GRANT_BYTES = Integer.BYTES + Long.BYTES + TICKET_BYTES;

    static final int NUMBER_BITS = 24;
    /** Type and packet number. */
    static final int SERVER_HEADER_BYTES = Integer.BYTES;
    /** Type, packet number and route. */
    static final int CLIENT_HEADER_BYTES = SERVER_HEADER_BYTES + Integer.BYTES;

    private Wire() {}

    static boolean isSealed(byte type) {
        return type >= DATA && type <= CLOSE_AFTER_DATA;
    }

    static boolean isClose(byte type) {
        return type == CLOSE || type == CLOSE_AFTER_DATA;
    }

    /** Binds the version and the credential into the key exchange. */
    static byte[] prologue(byte mode, byte[] credential) {
        return ByteBuffer.allocate(Integer.BYTES + Short.BYTES + 1 + credential.length)
                .putInt(MAGIC)
                .putShort((short) VERSION)
                .put(mode)
                .put(credential)
                .array();
    }

    static byte[] take(ByteBuffer from, int lengthBytes) {
        byte[] bytes = new byte[lengthBytes];
        from.get(bytes);
        return bytes;
    }
}
