package dev.sidestep.netcode.status;

/** Why a connection was refused or ended. Later versions may add reasons. */
public enum DisconnectReason {
    /** Every slot is taken. */
    SERVER_FULL("the server is full"),
    /** The two sides speak different versions of the protocol. */
    PROTOCOL_VERSION("client and server speak different protocol versions"),
    /** The two sides declared different components, inputs or events. */
    DIFFERENT_DECLARATIONS("client and server declare the game differently"),
    /** The token or ticket is missing, forged, meant for another server or already used. */
    BAD_TOKEN("the connect token was not accepted"),
    /** The token is past its expiry. */
    EXPIRED_TOKEN("the connect token has expired"),
    /** The game removed this client, or a newer connection took its place. */
    KICKED("removed by the server"),
    /** The server stopped. */
    SHUTDOWN("the server shut down"),
    /** Nothing was heard from the other side for too long. */
    TIMEOUT("the connection timed out"),
    /** The client said goodbye. */
    LEFT("the client left"),
    /** No handshake was completed in time, or the transport closed. */
    UNREACHABLE("the server cannot be reached"),
    /** An authenticated packet made no sense. */
    PROTOCOL_VIOLATION("the protocol was violated"),
    /** Game code threw an exception in this client's cell. */
    CELL_FAILED("the part of the world that held this client failed"),
    /** Reliable messages queued up past their limit. */
    TOO_SLOW("the connection was too slow to take its messages");

    private final String description;

    DisconnectReason(String description) {
        this.description = description;
    }

    /** The reason in plain English, as a phrase in lower case with no full stop. */
    public String description() {
        return description;
    }
}
