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

    /**
     * The code that a link is closed with. It tells the server that the player has not left by that alone: a client says goodbye
     * in a packet, and one that has timed out wants its slot kept. A tab that closes gives another code.
     */
    int STILL_PLAYING = 4000;

    /** Returns false if the packet was dropped, because too much is waiting. */
    boolean send(byte[] packet);

    /** What has been sent still goes out. */
    void close();
}
