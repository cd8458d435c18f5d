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
    int teleports;
    long spawnFrame;

    /** No baseline reaches back past this: the last frame in which it teleported or its components changed. */
    long structureFrame;

    /** Bit n is set if the frame n before the latest can be a baseline. */
    long baselineAges;

    /** That of {@link #drawn}, which is then not touched for each client. */
    long drawnChangedFrame;

    /** Whether distance alone decides who sees it, and all see it alike: it is alive and has nothing to tell. */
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

    /** False until the first frame after it spawned. */
    boolean isCaptured() {
        return mask != 0;
    }
}
