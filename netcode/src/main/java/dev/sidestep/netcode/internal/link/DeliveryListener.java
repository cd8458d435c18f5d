package dev.sidestep.netcode.internal.link;

/** Hears the fate of the packets that it had a {@link Link} send. One that was given up may still prove to have arrived. */
public interface DeliveryListener {
    /** The tag and the note are what the packet was sent with. */
    void delivered(long tag, long segmentNote);

    default void lost(long segmentNote) {}
}
