package dev.sidestep.netcode.internal.server.interest;

import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.internal.schema.EntityIds;
import dev.sidestep.netcode.internal.codec.Cadence;
import dev.sidestep.netcode.internal.message.Control;
import dev.sidestep.netcode.internal.server.history.ReplicatedEntity;
import dev.sidestep.netcode.internal.server.history.WorldHistory;
import java.util.Arrays;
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
    final @Nullable PredictionFilter predictionFilter;

    // The latest snapshot.
    boolean hasHadSnapshot;
    int avatarSerials;
    int listVersion;

    /** Whether any of {@link #vehicles} is set. */
    boolean drives;

    /** How many places the client sees from: one for each of its players that has a place. */
    int viewpointCount;

    private int firstViewpointX;
    private int firstViewpointY;

    /** The x and y of each viewpoint after the first. */
    private final int[] otherViewpoints = new int[2 * Control.MAX_LOCAL_PLAYERS];

    /** By player, the entity that its avatar drives. */
    private final long[] vehicles = new long[Control.MAX_LOCAL_PLAYERS];

    /** By player, the team of its avatar. Only a game with teams fills it. */
    private final int[] teams = new int[Control.MAX_LOCAL_PLAYERS];

    public InterestSet(
            ViewerChoices choices,
            Cadence cadence,
            @Nullable InterestFilter filter,
            @Nullable PredictionFilter predictionFilter) {
        this.choices = choices;
        this.cadence = cadence;
        this.filter = filter;
        this.predictionFilter = predictionFilter;
    }

    /** A client whose entities are gone goes on seeing from where they last were. */
    void locate(WorldHistory history) {
        int count = 0;
        for (int player = 0; player < choices.localPlayers; player++) {
            long id = player == 0 && choices.focus != 0 ? choices.focus : choices.avatars[player];
            ReplicatedEntity viewpoint = history.entities.findLiving(id);
            if (viewpoint != null && viewpoint.isPlaced) {
                setViewpoint(count++, history.x(viewpoint), history.y(viewpoint));
                viewpointCount = count;
            }
        }
    }

    void findTeams(WorldHistory history) {
        for (int player = 0; history.schema.team().mask != 0 && player < choices.localPlayers; player++) {
            ReplicatedEntity avatar = history.entities.findLiving(choices.avatars[player]);
            teams[player] = choices.team != 0 || avatar == null ? choices.team : avatar.team;
        }
    }

    boolean isOnTeam(int team) {
        for (int player = 0; team != 0 && player < choices.localPlayers; player++) {
            if (teams[player] == team) {
                return true;
            }
        }
        return false;
    }

    /** Whether only the entity's team may see it, and the client is neither on that team nor shown its owner's fields. */
    boolean isSecretFromClient(ReplicatedEntity entity) {
        return entity.isSecret && !isOnTeam(entity.team) && !isShownOwnerFields(entity);
    }

    private void setViewpoint(int viewpoint, int x, int y) {
        if (viewpoint == 0) {
            firstViewpointX = x;
            firstViewpointY = y;
        } else {
            otherViewpoints[2 * viewpoint] = x;
            otherViewpoints[2 * viewpoint + 1] = y;
        }
    }

    int viewpointX(int viewpoint) {
        return viewpoint == 0 ? firstViewpointX : otherViewpoints[2 * viewpoint];
    }

    int viewpointY(int viewpoint) {
        return viewpoint == 0 ? firstViewpointY : otherViewpoints[2 * viewpoint + 1];
    }

    void addVehicle(int player, long vehicle) {
        if (!drives) {
            Arrays.fill(vehicles, 0);
        }
        drives = true;
        vehicles[player] = vehicle;
    }

    public boolean owns(ReplicatedEntity entity) {
        long root = EntityIds.root(entity.id);
        return ownsDirectly(entity.id) || (root != entity.id && !entity.isDisowned && ownsDirectly(root));
    }

    private boolean ownsDirectly(long id) {
        for (int player = 0; player < choices.localPlayers; player++) {
            if (choices.avatars[player] == id || (drives && vehicles[player] == id)) {
                return true;
            }
        }
        return choices.hasLists && choices.owned.containsLong(id);
    }

    boolean isShownOwnerFields(ReplicatedEntity entity) {
        return choices.hasLists
                && (choices.revealed.containsLong(entity.id)
                        || choices.revealed.containsLong(EntityIds.root(entity.id)));
    }

    /** From the nearest viewpoint. */
    long distanceSquared(int[] summaries, int entity) {
        int x = summaries[entity * WorldHistory.SUMMARY_STRIDE + WorldHistory.X];
        int y = summaries[entity * WorldHistory.SUMMARY_STRIDE + WorldHistory.Y];
        long nearest = InterestGrid.distanceSquared(firstViewpointX, firstViewpointY, x, y);
        for (int viewpoint = 1; viewpoint < viewpointCount; viewpoint++) {
            nearest =
                    Math.min(nearest, InterestGrid.distanceSquared(viewpointX(viewpoint), viewpointY(viewpoint), x, y));
        }
        return nearest;
    }

    /** @param limitSquared the largest long if distance does not matter */
    boolean isNear(int[] summaries, ReplicatedEntity entity, long limitSquared) {
        return !entity.isPlaced
                || limitSquared == Long.MAX_VALUE
                || (viewpointCount > 0 && distanceSquared(summaries, entity.index) <= limitSquared);
    }

    /** Whether an entity is within half the distance at which the client predicts. */
    public boolean isClose(int[] summaries, ReplicatedEntity entity) {
        long radiusSquared = RoleChooser.radiusSquared(choices);
        return isNear(summaries, entity, radiusSquared == Long.MAX_VALUE ? radiusSquared : radiusSquared / 4);
    }

    /** 1 for an entity that is close or has no place, and falling toward 0 with its distance. */
    public double nearness(int[] summaries, ReplicatedEntity entity) {
        double distance = viewpointCount > 0 && entity.isPlaced
                ? Math.sqrt((double) distanceSquared(summaries, entity.index))
                : 0;
        return 1 / (1 + distance / HALF_WEIGHT_DISTANCE);
    }
}
