package dev.sidestep.netcode.internal.server.interest;

import dev.sidestep.ecs.internal.schema.Audience;
import dev.sidestep.ecs.internal.schema.EntityIds;
import dev.sidestep.netcode.internal.codec.Role;
import dev.sidestep.netcode.internal.server.history.EventHistory;
import dev.sidestep.netcode.internal.server.history.ReplicatedEntity;
import dev.sidestep.netcode.internal.server.history.WorldHistory;
import dev.sidestep.netcode.internal.support.PriorityHeap;
import dev.sidestep.netcode.internal.wire.BitWriter;

/** Gathers the events that one client is to be told, and hands them out in the order in which they happened. */
public final class EventSelector {
    private final WorldHistory history;
    private final EventHistory events;
    private final HandleIndex index;
    private final long radiusSquared;

    /** Each event's place in the history, doubled, plus one if the client predicts its source. */
    private final PriorityHeap selected = new PriorityHeap();

    EventSelector(WorldHistory history, HandleIndex index, long radiusSquared) {
        this.history = history;
        this.index = index;
        this.radiusSquared = radiusSquared;
        events = history.events;
    }

    public boolean hasNext() {
        return selected.size() > 0;
    }

    /** Writes the next event, for a snapshot of the latest tick. */
    public void writeNext(BitWriter out) {
        int next = selected.pop();
        events.queue.write(out, next / 2, next % 2 == 1, history.tick());
    }

    /** Whether the client sees the entity, or did until it was despawned. */
    static boolean isWitness(HandleTable handles, int handle) {
        return handles.state(handle) == HandleTable.LIVE
                || (handles.state(handle) == HandleTable.GONE && handles.isLifeEvent(handle));
    }

    void selectOf(InterestSet set, ReplicatedEntity source, Role role) {
        for (long event = source.newestEvent; events.holds(event); event = events.previous(event)) {
            if (isFor(event, set, role)) {
                selected.add(2 * events.indexOf(event) + (role.isPredicted() ? 1 : 0), 0);
            }
        }
    }

    /** It goes by the team that the source was on as it happened, which it may have left since. */
    private boolean isFor(long event, InterestSet set, Role role) {
        Audience audience = events.queue.log().type(events.indexOf(event)).audience();
        boolean isForTeam = audience == Audience.TEAM || events.isSecret(event);
        if (isForTeam && role.audience != Audience.OWNER && !set.isOnTeam(events.team(event))) {
            return false;
        }
        return audience == Audience.TEAM || audience.includes(role.audience);
    }

    /** Selects the events of entities that came and went between two of the client's snapshots. */
    void selectOfUnknownSources(InterestSet set) {
        set.unjudgedEvents = 0;
        for (int i = 0; i < events.despawnedSources.size(); i++) {
            ReplicatedEntity source = history.entities.get(events.despawnedSources.getInt(i));
            if (set.cadence.snapshotOf(source.spawnTick - 1) == set.cadence.snapshotOf(source.despawnTick - 1)) {
                selectOfUnknown(set, source);
            }
        }
    }

    private void selectOfUnknown(InterestSet set, ReplicatedEntity source) {
        if (source.secretAncestorTeam != ReplicatedEntity.NO_SECRET
                && !set.isOnTeam(source.secretAncestorTeam)
                && !set.owns(source)) {
            return;
        }
        ReplicatedEntity root = history.entities.find(EntityIds.root(source.id));
        int rootHandle = root == null ? HandleTable.NONE : index.get(root.index);
        if (set.owns(source)) {
            selectOf(set, source, Role.OWNED);
        } else if (rootHandle != HandleTable.NONE && isWitness(set.handles, rootHandle)) {
            Role role = set.handles.role(rootHandle);
            selectOf(set, source, role.isOwn() ? Role.INTERPOLATED : role);
        } else if (source.isAlwaysRelevant || set.isNear(history.summaries(), source, radiusSquared)) {
            if (set.filter == null) {
                selectOf(set, source, Role.INTERPOLATED);
            } else if (root == source || root == null || !root.isAlive()) {
                countUnjudged(set, source);
            }
        }
    }

    /** A rule cannot be asked about an entity that is gone, and to tell without asking could give a secret away. */
    private void countUnjudged(InterestSet set, ReplicatedEntity source) {
        for (long event = source.newestEvent; events.holds(event); event = events.previous(event)) {
            set.unjudgedEvents += isFor(event, set, Role.INTERPOLATED) ? 1 : 0;
        }
    }
}
