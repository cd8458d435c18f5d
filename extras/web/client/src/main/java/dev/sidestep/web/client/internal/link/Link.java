package dev.sidestep.web.client.internal.link;

/** One open or opening connection to the server, which carries whole packets. */
public interface Link {
    /** Hears from a link, between polls. */
    interface Listener {
        void opened();

        void received(byte[] packet);

        /** It did not open, or has ended. This may be said more than once. */
        void broke();
    }

    /** The close code that asks the server to keep the player's slot, since the page may dial again. A client that really leaves
     * says so in a packet first, and a closing tab sends the browser's own code. Either frees the slot.
     */
    int STILL_PLAYING = 4000;

    /** Returns false if the packet was dropped, because too much is waiting. */
    boolean send(byte[] packet);

    /** What has been sent still goes out. */
    void close();
}
