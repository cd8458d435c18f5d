package dev.sidestep.netcode;

/**
 * Hears what concerns a whole server, on its polling thread. An exception from here comes out of {@link Server#poll}, once that
 * has done all its work.
 */
public interface ServerListener {
    /**
     * A client has connected. Unless this {@linkplain Connection#moveTo moves} or {@linkplain Connection#kick kicks} it,
     * it joins the oldest open cell. If this throws first, it is turned away.
     */
    default void onConnect(Connection connection) {}

    /** A client is gone, and its cell has been told. A newcomer with the same client id connects only after this. */
    default void onDisconnect(Connection connection, Disconnect why) {}

    /** Game code threw in a cell, which is now closed. The failure has been logged. */
    default void onCellFailure(Cell cell, Throwable failure) {}
}
