package dev.sidestep.netcode;

import dev.sidestep.netcode.internal.session.packet.CloseReason;
import dev.sidestep.netcode.status.DisconnectReason;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Why a connection was refused or has ended, on either side. Immutable. */
public final class Disconnect {
    private final CloseReason why;
    private final @Nullable Throwable cause;

    Disconnect(CloseReason why, @Nullable Throwable cause) {
        this.why = why;
        this.cause = cause;
    }

    /** The kind of ending. If the other side ended the connection, this is its word, and a client's may be a lie. */
    public DisconnectReason reason() {
        return why.reason();
    }

    /**
     * More about it for people to read, or an empty string. Text from the other side is at most 200 bytes of UTF-8, and has
     * had its control characters replaced.
     */
    public String detail() {
        return why.detail();
    }

    /** What the game's code threw, if that ended the connection and was thrown on this side. */
    public Optional<Throwable> cause() {
        return Optional.ofNullable(cause);
    }

    /** The reason's description and the detail, as a phrase to show to a player. */
    @Override
    public String toString() {
        return why.toString();
    }
}
