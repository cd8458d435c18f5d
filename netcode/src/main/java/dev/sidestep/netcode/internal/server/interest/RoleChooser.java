package dev.sidestep.netcode.internal.server.interest;

import dev.sidestep.ecs.internal.schema.EntityIds;
import dev.sidestep.netcode.internal.codec.Role;
import dev.sidestep.netcode.internal.server.history.AttachmentTree;
import dev.sidestep.netcode.internal.server.history.EntityRegistry;
import dev.sidestep.netcode.internal.server.history.ReplicatedEntity;
import dev.sidestep.netcode.internal.server.history.WorldHistory;
import org.agrona.collections.IntArrayList;
import org.jspecify.annotations.Nullable;

/** Decides what a client does with each entity that it knows. One serves many clients, on one thread. */
final class RoleChooser {
    /** An entity that is predicted stays so up to this many times the radius. */
    private static final double HYSTERESIS = 1.25;

    /** The living entities that are the client's own or that its avatars hang from. It knows them at any distance. */
    final IntArrayList own = new IntArrayList();

    private final WorldHistory history;
    private final EntityRegistry entities;
    private final IntArrayList carriers = new IntArrayList();
    private int ownPredicted;
    private int othersPredicted;

    RoleChooser(WorldHistory history) {
        this.history = history;
        entities = history.entities;
    }

    /** Starts on a client's snapshot. */
    void begin(InterestSet set) {
        own.clear();
        carriers.clear();
        ownPredicted = 0;
        othersPredicted = 0;
        set.unpredictedEntities = 0;
        set.drives = false;
        ViewerChoices choices = set.choices;
        for (int player = 0; player < choices.localPlayers; player++) {
            listFamily(choices.avatars[player]);
            listCarriers(set, player);
        }
        for (int i = 0; choices.hasLists && i < choices.owned.size(); i++) {
            listFamily(choices.owned.getLong(i));
        }
    }

    private void listFamily(long id) {
        ReplicatedEntity head = entities.findLiving(id);
        if (head != null) {
            own.addInt(head.index);
            // Only a root heads a chain of spawns. From a spawn it leads on to siblings, which are not its own.
            ReplicatedEntity next = EntityIds.lineage(id) == 0 ? head.nextOfFamily : null;
            for (; next != null; next = next.nextOfFamily) {
                if (!next.isDisowned) {
                    own.addInt(next.index);
                }
            }
        }
    }

    private void listCarriers(InterestSet set, int player) {
        ReplicatedEntity avatar = entities.findLiving(set.choices.avatars[player]);
        int parent = avatar == null ? AttachmentTree.NONE : history.attachments.parent(avatar.index);
        if (avatar != null && parent != AttachmentTree.NONE && history.attachments.drives(avatar)) {
            set.addVehicle(player, entities.get(parent).id);
            listFamily(entities.get(parent).id);
        }
        for (; parent != AttachmentTree.NONE; parent = history.attachments.parent(parent)) {
            carriers.addInt(parent);
            if (!own.containsInt(parent)) {
                own.addInt(parent);
            }
        }
    }

    /** Whether the client knows an entity whatever its distance and the game's rule. */
    boolean isNeeded(InterestSet set, ReplicatedEntity entity) {
        return set.owns(entity) || carriers.containsInt(entity.index) || history.schema.isMatch(entity.id);
    }

    /**
     * Call it once for each entity in a snapshot.
     *
     * @param parentRole null unless the entity is attached
     */
    Role roleOf(InterestSet set, ReplicatedEntity entity, boolean isPredicted, @Nullable Role parentRole) {
        if (set.choices.playerOf(entity.id) >= 0) {
            return Role.CONTROLLED;
        }
        boolean owns = set.owns(entity);
        Role role;
        if (owns || carriers.containsInt(entity.index)) {
            role = ++ownPredicted < Role.MAX_PREDICTED ? (owns ? Role.OWNED : Role.PREDICTED) : unpredicted(set);
        } else {
            role = parentRole == null ? choose(set, entity, isPredicted) : follow(parentRole);
            // The client's own keep their places, whichever comes first.
            if (role == Role.PREDICTED && own.size() + ++othersPredicted > Role.MAX_PREDICTED) {
                role = unpredicted(set);
            }
        }
        if (role == Role.PREDICTED && entity.pinnedRole != Role.PREDICTED) {
            role = Role.NEARBY;
        }
        if (role != Role.OWNED && set.isShownOwnerFields(entity)) {
            return role.isPredicted() ? Role.REVEALED_PREDICTED : Role.REVEALED;
        }
        return (entity.mask & history.schema.team().withTeamFields) != 0 && set.isOnTeam(entity.team)
                ? role.asAlly()
                : role;
    }

    private static Role unpredicted(InterestSet set) {
        set.unpredictedEntities++;
        return Role.INTERPOLATED;
    }

    private static Role follow(Role parentRole) {
        return parentRole.isPredicted()
                ? Role.PREDICTED
                : parentRole.isSimulated() ? Role.SIMULATED : Role.INTERPOLATED;
    }

    private Role choose(InterestSet set, ReplicatedEntity entity, boolean isPredicted) {
        if (entity.pinnedRole != null) {
            return entity.pinnedRole;
        }
        if (entity.isPredictedByAll) {
            return Role.PREDICTED;
        }
        if (!entity.isDisowned
                && isNearAnAvatar(set.choices, entity, isPredicted ? HYSTERESIS : 1)
                && (set.predictionFilter == null || set.predictionFilter.predicts(entity.id, isPredicted))) {
            return Role.PREDICTED;
        }
        return set.choices.simulatesRemotes ? Role.SIMULATED : Role.INTERPOLATED;
    }

    private boolean isNearAnAvatar(ViewerChoices choices, ReplicatedEntity entity, double scale) {
        if (choices.predictionRadius == ViewerChoices.ANY_DISTANCE) {
            return true;
        }
        double limitSquared = (double) radiusSquared(choices) * scale * scale;
        for (int player = 0;
                entity.isPlaced && choices.predictionRadius > 0 && player < choices.localPlayers;
                player++) {
            ReplicatedEntity avatar = entities.findLiving(choices.avatars[player]);
            if (avatar != null && avatar.isPlaced && (double) distanceSquared(avatar, entity) <= limitSquared) {
                return true;
            }
        }
        return false;
    }

    /** The square of the distance up to which an entity may come to be predicted, or -1 if none does. */
    static long radiusSquared(ViewerChoices choices) {
        if (choices.predictionRadius == ViewerChoices.ANY_DISTANCE) {
            return Long.MAX_VALUE;
        }
        long radius = choices.predictionRadius >> WorldHistory.PLACE_DROPPED_BITS;
        return choices.predictionRadius == 0 ? -1 : radius * radius;
    }

    private long distanceSquared(ReplicatedEntity from, ReplicatedEntity to) {
        return InterestGrid.distanceSquared(history.x(from), history.y(from), history.x(to), history.y(to));
    }
}
