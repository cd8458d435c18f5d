package dev.sidestep.netcode.internal.server;

import dev.sidestep.ecs.Simulation;
import dev.sidestep.ecs.internal.Internals;
import dev.sidestep.ecs.internal.engine.Attachments;
import dev.sidestep.ecs.internal.schema.EntityIds;
import dev.sidestep.ecs.internal.storage.Table;
import dev.sidestep.netcode.internal.codec.Role;
import dev.sidestep.netcode.internal.server.history.ReplicatedEntity;
import dev.sidestep.netcode.internal.server.interest.ViewerChoices;
import org.agrona.collections.LongArrayList;

/** Which member of a cell controls or owns which entity, or is shown its owner's fields. */
public final class Ownership {
    private final ServerCell cell;
    private final CellSimulation simulation;
    private final Table table;

    Ownership(ServerCell cell, CellSimulation simulation, Table table) {
        this.cell = cell;
        this.simulation = simulation;
        this.table = table;
    }

    /** Makes an entity the avatar of one of a member's players, in place of the one it had. */
    public void setAvatar(ServerConnection member, int player, long entity) {
        ViewerChoices choices = member.choices;
        if (entity != Simulation.NO_ENTITY) {
            simulation.replicated(entity);
            for (ServerConnection other : cell.members) {
                int controller = other.choices.playerOf(entity);
                if (controller >= 0 && (other != member || controller != player)) {
                    throw new IllegalArgumentException(
                            other + " already controls entity " + EntityIds.describe(entity));
                }
            }
        }
        if (entity != choices.avatars[player]) {
            int oldRow = table.row(choices.avatars[player]);
            if (oldRow != Table.NO_ROW && member.commands != null) {
                member.commands.releaseKeys(player, table, oldRow);
            }
            choices.setAvatar(player, entity);
        }
    }

    public void setOwned(ViewerChoices choices, long entity, boolean isOwned) {
        ReplicatedEntity replicated = simulation.replicated(entity);
        if (!isOwned && choices.playerOf(entity) >= 0) {
            throw new IllegalArgumentException(
                    "entity " + EntityIds.describe(entity) + " is this client's avatar: take it away with setAvatar");
        }
        update(choices, choices.owned, entity, isOwned, "owns");
        long root = EntityIds.root(entity);
        if (root != entity
                && (choices.playerOf(root) >= 0 || choices.owned.containsLong(root) || isDriven(choices, root))) {
            replicated.isDisowned = !isOwned;
        }
    }

    private boolean isDriven(ViewerChoices choices, long vehicle) {
        Attachments attachments = Internals.of(simulation.simulation).attachments();
        for (long avatar : choices.avatars) {
            int row = table.row(avatar);
            if (row != Table.NO_ROW && attachments.drives(row) && attachments.parentOf(row) == vehicle) {
                return true;
            }
        }
        return false;
    }

    public void setRevealed(ViewerChoices choices, long entity, boolean isRevealed) {
        if (isRevealed) {
            simulation.replicated(entity);
        }
        update(choices, choices.revealed, entity, isRevealed, "is shown the owner's fields of");
    }

    private void update(ViewerChoices choices, LongArrayList list, long entity, boolean isListed, String what) {
        for (int i = list.size() - 1; i >= 0; i--) {
            if (list.getLong(i) == entity || table.row(list.getLong(i)) == Table.NO_ROW) {
                list.fastUnorderedRemove(i);
            }
        }
        if (isListed && list.size() == Role.MAX_PREDICTED) {
            throw new IllegalStateException("a client " + what + " at most " + Role.MAX_PREDICTED
                    + " entities that were given to it one by one");
        }
        if (isListed) {
            list.addLong(entity);
            choices.hasLists = true;
        }
        choices.listVersion++;
    }
}
