package dev.sidestep.netcode.status;

/** Why a connection was refused or ended. Later versions may add reasons, so give a switch a default. */
public enum DisconnectReason {
    /** Every slot is taken. */
    SERVER_FULL("the server is full"),
    /** The two sides speak different versions of the protocol. */
    PROTOCOL_VERSION("client and server speak different protocol versions"),
    /** The two sides declared different components, events, messages or tick rates. */
    DIFFERENT_DECLARATIONS("client and server declare the game differently"),
    /** The token or ticket is missing, forged, meant for another server or already used. */
    BAD_TOKEN("the connect token was not accepted"),
    /** The token is past its expiry. */
    EXPIRED_TOKEN("the connect token has expired"),
    /** The game removed this client, with the detail that it chose. */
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
    TOO_SLOW("the connection was too slow to take its messages"),
    /** Another client connected with this one's reconnect ticket, or with a token for the same client id. */
    REPLACED("a newer connection took this one's place"),
    /** The connection that a reconnect ticket was for has ended. */
    EXPIRED_TICKET("the slot to reconnect to is gone"),
    /** The game closed this client's cell, and did not move the client to another. */
    CELL_CLOSED("the part of the world that held this client was closed"),
    /** The server had no open cell to put this client in. */
    NO_CELL("the server has no cell open for this client"),
    /** Game code threw an exception on the client: a system, the game loader or a plugin. */
    CLIENT_FAILED("the game's code failed on the client"),
    /** The other side is a later version, and gave a reason that this one does not have. */
    UNKNOWN("closed for a reason that this version does not know");

    private final String description;

    DisconnectReason(String description) {
        this.description = description;
    }

    /** The reason in plain English, as a phrase in lower case with no full stop. */
    public String description() {
        return description;
    }
}
