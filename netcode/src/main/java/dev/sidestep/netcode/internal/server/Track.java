package dev.sidestep.netcode.internal.server;

import dev.sidestep.netcode.internal.snapshot.Role;
import org.jspecify.annotations.Nullable;

/** All that replication remembers about one entity, for every client at once. Tracks are reused. */
public final class Track {
    static final int NO_EVENT = -1;

    /** A small number that stays with this object, by which scratch arrays are indexed. */
    final int index;

    long id;
    int row;
    boolean alive;
    long mask;
    long spawnFrame;

    /** No baseline reaches back past this: the last frame in which it teleported or its components changed. */
    long structureFrame;

    /** Bit n is set if the frame n before the latest can be a baseline. */
    long baselineAges;

    /** A copy of the frame in which {@link #drawn} last changed, which saves each client a cache miss. */
    long drawnChangedFrame;

    /** Whether it is a living, placed root with no pinned role and no event, which whoever is near simply goes on seeing. */
    boolean isOrdinary;

    /** The last frame in which it spawned or teleported. */
    long arrivalFrame;

    // Its place, as precise as the interest grid keeps it.
    boolean placed;
    int x;
    int y;

    /** This frame's events from this entity, as a chain through {@link WorldHistory}. */
    int firstEvent = NO_EVENT;

    /** The living descendants of a root form a chain that starts at the root. */
    @Nullable
    Track nextOfFamily;

    @Nullable
    SampleHistory drawn;

    @Nullable
    SampleHistory simulated;

    @Nullable
    SampleHistory owned;

    /** Its own pinned role, or else its root's. */
    @Nullable
    Role pinnedRole;

    public @Nullable Role ownPinnedRole;
    public float importance;
    public boolean alwaysRelevant;

    Track(int index) {
        this.index = index;
    }

    /** The length for an array with a place for each of this many tracks, and some to spare. */
    static int roomFor(int count) {
        return count + count / 8 + 16;
    }

    void begin(long entity, int entityRow) {
        id = entity;
        row = entityRow;
        alive = true;
        isOrdinary = false;
        mask = 0;
        nextOfFamily = null;
        pinnedRole = null;
        ownPinnedRole = null;
        importance = 1;
        alwaysRelevant = false;
    }

    /** Whether it was captured with this teleport count. */
    boolean hasTeleports(int teleports) {
        return isCaptured() && drawn != null && drawn.teleports == teleports;
    }

    /** False until the first frame after it spawned. */
    boolean isCaptured() {
        return mask != 0;
    }
}
