package dev.sidestep.netcode.internal.server;

import dev.sidestep.netcode.internal.snapshot.Role;

/** What one client has been told of one entity. */
final class Slot {
    static final long NEVER = Long.MIN_VALUE;

    enum State {
        FREE,
        LIVE,
        /** Just out of view. Nothing is sent, so that an entity which is back at once never flickers. */
        FADING,
        /** Its end is being sent, until that is acknowledged. */
        GONE
    }

    final int number;
    State state = State.FREE;
    Track track;
    long id;
    Role role = Role.DRAWN;

    /** Whether it came by spawning, and once it is gone, whether it went by despawning. */
    boolean isLifeEvent;

    boolean everSent;
    long fadingSinceFrame;

    /** Bit n is set if the frame n before {@link #sentFrame} had an entry for this slot. */
    long sentBits;

    long sentFrame;

    /** The newest frame whose entry the client is known to have. */
    long ackedFrame;

    Slot(int number, Track track) {
        this.number = number;
        this.track = track;
    }

    /** Starts a new state, of which nothing that was sent before tells. */
    void become(State newState, long frame) {
        state = newState;
        sentBits = 0;
        sentFrame = frame - 1;
        ackedFrame = NEVER;
    }

    /** Bit n is set if the frame n before {@code frame} had an entry. */
    long sentBitsAt(long frame) {
        return frame - sentFrame < Long.SIZE ? sentBits << (frame - sentFrame) : 0;
    }

    void markSent(long frame) {
        sentBits = sentBitsAt(frame) | 1;
        sentFrame = frame;
        everSent = true;
    }
}
