package dev.sidestep.netcode.internal.server.interest;

import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.internal.schema.EntityIds;
import dev.sidestep.netcode.internal.codec.Cadence;
import dev.sidestep.netcode.internal.server.history.ReplicatedEntity;
import dev.sidestep.netcode.internal.server.history.WorldHistory;
import org.jspecify.annotations.Nullable;

/** The entities that one client knows, and where it sees them from. Its size follows the view, not the world. */
public final class InterestSet {
    /** At this distance an entity counts half as much as one that is close. */
    private static final double HALF_WEIGHT_DISTANCE = 512 * (Fixed.ONE >> WorldHistory.PLACE_DROPPED_BITS);

    public final HandleTable handles = new HandleTable();
    public final ViewerChoices choices;
    public final Cadence cadence;

    // What the latest snapshot lost to the limits.
    public int withheldEntities;
    public int unpredictedEntities;
    public int unjudgedEvents;

    final @Nullable InterestFilter filter;
    boolean hasHadSnapshot;
    int avatarSerial;
    boolean isPlaced;
    int x;
    int y;

    public InterestSet(ViewerChoices choices, Cadence cadence, @Nullable InterestFilter filter) {
        this.choices = choices;
        this.cadence = cadence;
        this.filter = filter;
    }

    boolean owns(long entity) {
        return EntityIds.isOrDescendsFrom(entity, choices.avatar);
    }

    long distanceSquared(int[] summaries, int entity) {
        int summary = entity * WorldHistory.SUMMARY_STRIDE;
        return InterestGrid.distanceSquared(
                x, y, summaries[summary + WorldHistory.X], summaries[summary + WorldHistory.Y]);
    }

    /** @param limitSquared the largest long if distance does not matter */
    boolean isNear(int[] summaries, ReplicatedEntity entity, long limitSquared) {
        return !entity.isPlaced
                || limitSquared == Long.MAX_VALUE
                || (isPlaced && distanceSquared(summaries, entity.index) <= limitSquared);
    }

    /** 1 for an entity that is close or has no place, and falling toward 0 with its distance. */
    public double nearness(int[] summaries, ReplicatedEntity entity) {
        double distance =
                isPlaced && entity.isPlaced ? Math.sqrt((double) distanceSquared(summaries, entity.index)) : 0;
        return 1 / (1 + distance / HALF_WEIGHT_DISTANCE);
    }
}
