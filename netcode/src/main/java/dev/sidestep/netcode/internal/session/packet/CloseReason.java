package dev.sidestep.netcode.internal.session.packet;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sidestep.netcode.status.DisconnectReason;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CodingErrorAction;
import java.util.Arrays;
import java.util.List;

/** The body of a refusal or a close: a reason's code, then a short text in UTF-8. */
public record CloseReason(DisconnectReason reason, String detail) {
    /** The detail is cut to this much UTF-8. */
    public static final int MAX_DETAIL_BYTES = 200;

    /** A reason's code is its place here, from 1, and 0 for the unknown one. Only ever append. */
    private static final List<DisconnectReason> CODES = List.of(
            DisconnectReason.SERVER_FULL,
            DisconnectReason.PROTOCOL_VERSION,
            DisconnectReason.DIFFERENT_DECLARATIONS,
            DisconnectReason.BAD_TOKEN,
            DisconnectReason.EXPIRED_TOKEN,
            DisconnectReason.KICKED,
            DisconnectReason.SHUTDOWN,
            DisconnectReason.TIMEOUT,
            DisconnectReason.LEFT,
            DisconnectReason.UNREACHABLE,
            DisconnectReason.PROTOCOL_VIOLATION,
            DisconnectReason.CELL_FAILED,
            DisconnectReason.TOO_SLOW,
            DisconnectReason.REPLACED,
            DisconnectReason.EXPIRED_TICKET,
            DisconnectReason.CELL_CLOSED,
            DisconnectReason.NO_CELL,
            DisconnectReason.CLIENT_FAILED);

    /** The reason's description and the detail, as a phrase to show to a player. */
    @Override
    public String toString() {
        return reason.description() + (detail.isEmpty() ? "" : ": " + detail);
    }

    /** Cuts the text, between characters, so that the whole body fits {@code maxBytes}. */
    public byte[] encode(int maxBytes) {
        ByteBuffer body = ByteBuffer.allocate(Math.min(maxBytes, 1 + MAX_DETAIL_BYTES));
        body.put((byte) (CODES.indexOf(reason) + 1));
        UTF_8.newEncoder().onMalformedInput(CodingErrorAction.REPLACE).encode(CharBuffer.wrap(detail), body, true);
        return Arrays.copyOf(body.array(), body.position());
    }

    /** Accepts any bytes. The text ends up in logs, so control and text-direction characters are replaced. */
    public static CloseReason decode(byte[] body) {
        if (body.length == 0) {
            return new CloseReason(DisconnectReason.UNKNOWN, "");
        }
        int code = body[0];
        String text = new String(body, 1, Math.min(body.length - 1, MAX_DETAIL_BYTES), UTF_8);
        return new CloseReason(
                code < 1 || code > CODES.size() ? DisconnectReason.UNKNOWN : CODES.get(code - 1),
                text.replaceAll("[\\p{Cc}\\p{Zl}\\p{Zp}\\u202A-\\u202E\\u2066-\\u2069]", "?"));
    }
}
