package dev.sidestep.netcode.internal.server.history;

import dev.sidestep.ecs.internal.storage.Table;
import dev.sidestep.netcode.internal.codec.Role;
import dev.sidestep.netcode.internal.codec.SampleLayout;
import org.jspecify.annotations.Nullable;

/** What replication remembers about one entity, for every client at once. It outlives the entity by a moment. Reused. */
public final class ReplicatedEntity {
    public static final int NO_SECRET = -1;

    /** A small number that stays with this object, by which flat arrays are indexed. */
    public final int index;

    public long id;

    /** {@link Table#NO_ROW} once it has been despawned. */
    public int row;

    public long mask;
    public boolean isPlaced;
    public int teleports;

    /** The number of its team, or 0. */
    public int team;

    /** Whether only that team may see it. */
    public boolean isSecret;

    /**
     * Set as it is despawned: the team of the secret entities that it was attached under, which alone may hear its last
     * events. It is 0 if they had no team or different ones, and {@link #NO_SECRET} if none was secret.
     */
    public int secretAncestorTeam = NO_SECRET;

    /** Whether its own fields have every client predict it. */
    public boolean isPredictedByAll;

    /** The layout of its quantised samples. Null until its first tick has been recorded. */
    public @Nullable SampleLayout layout;

    /** What to add to a value's index to find it in the history. The first value, the teleport count, is not stored. */
    public int offset;

    /** The first tick that was recorded with it, and the first without it. */
    public long spawnTick;

    public long despawnTick;

    /** The last tick in which it spawned or teleported. */
    long arrivalTick;

    /** The last tick in which it did that, or its components changed. No baseline reaches back past this. */
    public long restartTick;

    /** The number of its newest event in the {@link EventHistory}. */
    public long newestEvent;

    /** The living descendants of a root form a chain that starts at the root. */
    public @Nullable ReplicatedEntity nextOfFamily;

    /** The role that the game chose for it, or else for its root. */
    public @Nullable Role pinnedRole;

    // The game's choices.
    public @Nullable Role ownPinnedRole;
    public float importance;
    public boolean isAlwaysRelevant;

    /** Whether the owner of its root no longer owns it, and nobody predicts it for being near. */
    public boolean isDisowned;

    ReplicatedEntity(int index) {
        this.index = index;
    }

    void begin(long entity, int entityRow, long tick) {
        id = entity;
        row = entityRow;
        mask = 0;
        team = 0;
        layout = null;
        spawnTick = tick;
        newestEvent = EventHistory.NONE;
        nextOfFamily = null;
        pinnedRole = null;
        ownPinnedRole = null;
        importance = 1;
        isAlwaysRelevant = false;
        isDisowned = false;
    }

    public boolean isAlive() {
        return row != Table.NO_ROW;
    }
}
