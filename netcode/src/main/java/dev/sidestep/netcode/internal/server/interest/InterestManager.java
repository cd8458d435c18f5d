package dev.sidestep.netcode.internal.server.interest;

import dev.sidestep.netcode.internal.codec.Role;
import dev.sidestep.netcode.internal.codec.SnapshotFormat;
import dev.sidestep.netcode.internal.server.history.AttachmentTree;
import dev.sidestep.netcode.internal.server.history.EntityRegistry;
import dev.sidestep.netcode.internal.server.history.ReplicatedEntity;
import dev.sidestep.netcode.internal.server.history.WorldHistory;
import dev.sidestep.netcode.internal.support.PriorityHeap;
import java.util.BitSet;
import org.agrona.collections.IntArrayList;
import org.jspecify.annotations.Nullable;

/** Decides for each snapshot which entities a client knows. One serves many clients, on one thread. */
public final class InterestManager {
    /** The most entities that a client knows. Its own may be a few more, so that they never wait behind scenery. */
    private static final int MAX_KNOWN = 4000;

    private static final int KEPT_FOR_OWN = 96;

    /** An entity that is in view stays so up to this many times the radius. */
    private static final double HYSTERESIS = 1.125;

    /** A newcomer must matter this many times as much as the entity that it displaces, or the two would take turns. */
    private static final float DISPLACEMENT_MARGIN = 1.25f;

    private static final double PREDICTED_WEIGHT = 256;
    private static final double ALWAYS_RELEVANT_WEIGHT = 1e6;
    private static final double MAX_FADE_NS = 500e6;

    public final EventSelector events;

    private final WorldHistory history;
    private final EntityRegistry entities;
    private final InterestGrid grid;
    private final RoleChooser roles;
    private final long enterSquared;
    private final long leaveSquared;
    private final HandleIndex index = new HandleIndex();
    private final int[] toReview = new int[SnapshotFormat.MAX_HANDLES];
    private final IntArrayList newcomers = new IntArrayList();
    private final PriorityHeap strongestNewcomers = new PriorityHeap();
    private final PriorityHeap weakestKnown = new PriorityHeap();
    /** The handles in view that have entities attached to them. */
    private final IntArrayList parents = new IntArrayList();

    /** The handles of attached entities. Each stays in view only if its parent does. */
    private final BitSet awaitingParent = new BitSet(SnapshotFormat.MAX_HANDLES);

    private int[] nearby = new int[0];
    private int snapshot;

    public InterestManager(WorldHistory history, InterestGrid grid) {
        this.history = history;
        this.grid = grid;
        entities = history.entities;
        roles = new RoleChooser(history);
        enterSquared = grid.radiusSquared();
        leaveSquared = (long) ((double) enterSquared * HYSTERESIS * HYSTERESIS);
        events = new EventSelector(history, index, enterSquared);
    }

    /** Brings a client's set up to the latest tick, and leaves its events in {@link #events}. */
    public void update(InterestSet set, double roundTripNs) {
        if (nearby.length < entities.indexLimit()) {
            nearby = new int[EntityRegistry.roomFor(entities.indexLimit())];
        }
        index.begin(nearby.length);
        snapshot = (int) set.cadence.snapshotOf(history.tick());
        set.withheldEntities = 0;
        set.locate(history);
        set.findTeams(history);
        roles.begin(set);
        parents.clear();
        reviewKnown(set, roundTripNs);
        admitNewcomers(set);
        followParents(set, roundTripNs);
        events.selectOfUnknownSources(set);
        set.hasHadSnapshot = true;
        set.avatarSerials = set.choices.avatarSerials;
        set.listVersion = set.choices.listVersion;
    }

    /** Most handles stay as they are. Those are passed in a loop so short that its loads from memory overlap. */
    private void reviewKnown(InterestSet set, double roundTripNs) {
        HandleTable handles = set.handles;
        int[] summaries = history.summaries();
        int ticksPerSnapshot = set.cadence.ticksPerSnapshot();
        long staysWithinSquared = isDecidedByDistance(set) ? leaveSquared : -1;
        long staysBeyondSquared = RoleChooser.radiusSquared(set.choices);
        int count = 0;
        int limit = handles.limit();
        for (int first = 0; first < limit; first += Long.SIZE) {
            long movers = 0;
            for (int handle = first; handle < Math.min(limit, first + Long.SIZE); handle++) {
                int entity = handles.entity(handle);
                int summary = entity * WorldHistory.SUMMARY_STRIDE;
                if (handles.isLiveAndInterpolated(handle)
                        && summaries[summary + WorldHistory.TICKS_SINCE_NOTABLE] >= ticksPerSnapshot
                        && isBetween(staysBeyondSquared, set.distanceSquared(summaries, entity), staysWithinSquared)) {
                    index.put(entity, handle);
                    movers |= (summaries[summary + WorldHistory.TICKS_SINCE_CHANGE] < ticksPerSnapshot ? 1L : 0)
                            << handle;
                } else if (handles.state(handle) != HandleTable.FREE) {
                    toReview[count++] = handle;
                }
            }
            handles.setSteadyMovers(first / Long.SIZE, movers);
        }
        for (int i = 0; i < count; i++) {
            review(set, toReview[i], roundTripNs);
        }
    }

    /** Whether an ordinary entity that is interpolated stays so, as long as it is neither too near the client nor too far. */
    private boolean isDecidedByDistance(InterestSet set) {
        ViewerChoices choices = set.choices;
        return set.filter == null
                && (set.viewpointCount > 0 || leaveSquared == Long.MAX_VALUE)
                && (choices.focus == 0 || choices.predictionRadius == 0)
                && !choices.simulatesRemotes
                && set.avatarSerials == choices.avatarSerials
                && set.listVersion == choices.listVersion;
    }

    private static boolean isBetween(long above, long value, long limit) {
        return value > above && value <= limit;
    }

    private void review(InterestSet set, int handle, double roundTripNs) {
        HandleTable handles = set.handles;
        if (handles.entity(handle) == HandleTable.NONE) {
            freeIfAcknowledged(handles, handle);
            return;
        }
        ReplicatedEntity entity = entities.get(handles.entity(handle));
        int state = handles.state(handle);
        index.put(entity.index, handle);
        if (!entity.isAlive()) {
            reviewDespawned(set, handle, entity);
        } else if (history.attachments.parent(entity.index) != AttachmentTree.NONE) {
            awaitingParent.set(handle);
        } else if (isVisible(set, entity, state == HandleTable.GONE ? enterSquared : leaveSquared)
                && (state != HandleTable.GONE || hasRoomFor(set, entity))) {
            keep(set, handle, entity, null);
        } else {
            letGo(set, handle, roundTripNs);
        }
    }

    private boolean hasRoomFor(InterestSet set, ReplicatedEntity entity) {
        return set.handles.knownCount() < MAX_KNOWN || roles.isNeeded(set, entity);
    }

    /** Takes a living entity that is out of view one step toward a free handle: from live to fading, to gone. */
    private void letGo(InterestSet set, int handle, double roundTripNs) {
        HandleTable handles = set.handles;
        if (handles.state(handle) == HandleTable.GONE) {
            freeIfAcknowledged(handles, handle);
        } else if (handles.role(handle).isPredicted()
                || set.isSecretFromClient(entities.get(handles.entity(handle)))
                || hasFaded(set, handle, roundTripNs)) {
            end(handles, handle, false);
        } else {
            restartIfChanged(set, handle, entities.get(handles.entity(handle)));
            handles.setState(handle, HandleTable.FADING);
            handles.setWaitedSnapshots(handle, handles.waitedSnapshots(handle) + 1);
        }
    }

    /** What a handler emits as it despawns belongs to the next tick, so the entity is followed for one more snapshot. */
    private void reviewDespawned(InterestSet set, int handle, ReplicatedEntity entity) {
        HandleTable handles = set.handles;
        if (EventSelector.isWitness(handles, handle)) {
            events.selectOf(set, entity, handles.role(handle));
        }
        if (handles.state(handle) == HandleTable.GONE) {
            handles.forgetEntity(handle);
            freeIfAcknowledged(handles, handle);
        } else {
            end(handles, handle, handles.state(handle) == HandleTable.LIVE);
        }
    }

    private void keep(InterestSet set, int handle, ReplicatedEntity entity, @Nullable Role parentRole) {
        HandleTable handles = set.handles;
        boolean isPredicted = handles.state(handle) == HandleTable.LIVE
                && handles.role(handle).isPredicted();
        Role role = roles.roleOf(set, entity, isPredicted, parentRole);
        boolean isNewAvatar = role == Role.CONTROLLED && set.avatarSerials != set.choices.avatarSerials;
        if (handles.state(handle) == HandleTable.GONE || role != handles.role(handle) || isNewAvatar) {
            handles.restart(handle, HandleTable.LIVE, role, false, snapshot);
        } else {
            handles.setState(handle, HandleTable.LIVE);
            restartIfChanged(set, handle, entity);
        }
        show(set, handle, entity, role);
    }

    private void show(InterestSet set, int handle, ReplicatedEntity entity, Role role) {
        events.selectOf(set, entity, role);
        if (history.attachments.firstChild(entity.index) != AttachmentTree.NONE) {
            parents.addInt(handle);
        }
    }

    /** An attached entity is in view when its parent is. The list of parents grows as children are found that have their own. */
    private void followParents(InterestSet set, double roundTripNs) {
        HandleTable handles = set.handles;
        AttachmentTree tree = history.attachments;
        for (int i = 0; i < parents.size(); i++) {
            int parent = parents.getInt(i);
            int child = handles.state(parent) == HandleTable.LIVE
                    ? tree.firstChild(handles.entity(parent))
                    : AttachmentTree.NONE;
            for (; child != AttachmentTree.NONE; child = tree.nextSibling(child)) {
                followParent(set, entities.get(child), handles.role(parent));
            }
        }
        for (int handle = awaitingParent.nextSetBit(0); handle >= 0; handle = awaitingParent.nextSetBit(handle + 1)) {
            letGo(set, handle, roundTripNs);
        }
        awaitingParent.clear();
    }

    private void followParent(InterestSet set, ReplicatedEntity child, Role parentRole) {
        boolean isNear = set.isNear(history.summaries(), child, leaveSquared);
        if (!roles.isNeeded(set, child) && !maySee(set, child, isNear)) {
            return;
        }
        int handle = index.get(child.index);
        if ((handle == HandleTable.NONE || set.handles.state(handle) == HandleTable.GONE) && !hasRoomFor(set, child)) {
            set.withheldEntities++;
        } else if (handle == HandleTable.NONE) {
            admit(set, child, parentRole);
        } else {
            awaitingParent.clear(handle);
            keep(set, handle, child, parentRole);
        }
    }

    private void restartIfChanged(InterestSet set, int handle, ReplicatedEntity entity) {
        if (isSinceLastSnapshot(set, entity.restartTick)) {
            HandleTable handles = set.handles;
            handles.restart(handle, handles.state(handle), handles.role(handle), handles.isLifeEvent(handle), snapshot);
        }
    }

    private boolean isSinceLastSnapshot(InterestSet set, long tick) {
        return history.tick() - tick < set.cadence.ticksPerSnapshot();
    }

    private static boolean hasFaded(InterestSet set, int handle, double roundTripNs) {
        double fadeSnapshots = set.cadence.ticksOf(Math.min(roundTripNs, MAX_FADE_NS)) / set.cadence.ticksPerSnapshot();
        return set.handles.state(handle) == HandleTable.FADING
                && set.handles.waitedSnapshots(handle) > 1 + fadeSnapshots;
    }

    private void end(HandleTable handles, int handle, boolean isDespawned) {
        if (isDespawned || handles.wasSent(handle)) {
            handles.restart(handle, HandleTable.GONE, handles.role(handle), isDespawned, snapshot);
        } else {
            handles.free(handle);
        }
    }

    private void freeIfAcknowledged(HandleTable handles, int handle) {
        if (handles.ackedAge(handle, snapshot) <= handles.age(handle, snapshot)) {
            handles.free(handle);
        }
    }

    private void admitNewcomers(InterestSet set) {
        newcomers.clear();
        for (int i = 0; i < roles.own.size(); i++) {
            if (history.attachments.parent(roles.own.getInt(i)) == AttachmentTree.NONE) {
                consider(set, roles.own.getInt(i));
            }
        }
        for (int i = 0; i < grid.everywhere.size(); i++) {
            consider(set, grid.everywhere.getInt(i));
        }
        for (int viewpoint = 0; viewpoint < set.viewpointCount; viewpoint++) {
            int nearbyCount = grid.collectNear(set.viewpointX(viewpoint), set.viewpointY(viewpoint), nearby);
            for (int i = 0; i < nearbyCount; i++) {
                consider(set, nearby[i]);
            }
        }
        if (set.handles.knownCount() + newcomers.size() > MAX_KNOWN) {
            admitTheStrongest(set);
            return;
        }
        for (int i = 0; i < newcomers.size(); i++) {
            admit(set, entities.get(newcomers.getInt(i)), null);
        }
    }

    private void consider(InterestSet set, int entityIndex) {
        if (!index.has(entityIndex)) {
            ReplicatedEntity entity = entities.get(entityIndex);
            index.put(entityIndex, HandleTable.NONE);
            if (roles.isNeeded(set, entity)) {
                admit(set, entity, null);
            } else if (isVisible(set, entity, enterSquared)) {
                newcomers.addInt(entityIndex);
            }
        }
    }

    /** With more in view than a client can know, the nearer and more important displace the rest. */
    private void admitTheStrongest(InterestSet set) {
        HandleTable handles = set.handles;
        strongestNewcomers.clear();
        for (int i = 0; i < newcomers.size(); i++) {
            strongestNewcomers.add(newcomers.getInt(i), weight(set, entities.get(newcomers.getInt(i))));
        }
        weakestKnown.clear();
        for (int handle = 0; newcomers.size() > 0 && handle < handles.limit(); handle++) {
            boolean isKnown = handles.state(handle) == HandleTable.LIVE || handles.state(handle) == HandleTable.FADING;
            if (isKnown && !awaitingParent.get(handle) && !roles.isNeeded(set, entities.get(handles.entity(handle)))) {
                weakestKnown.add(handle, 1 / weight(set, entities.get(handles.entity(handle))));
            }
        }
        while (strongestNewcomers.size() > 0) {
            boolean isFull = handles.knownCount() >= MAX_KNOWN;
            if (isFull
                    && (weakestKnown.size() == 0
                            || strongestNewcomers.topPriority() * weakestKnown.topPriority() < DISPLACEMENT_MARGIN)) {
                break;
            }
            if (!admit(set, entities.get(strongestNewcomers.pop()), null)) {
                break;
            }
            if (isFull) {
                end(handles, weakestKnown.pop(), false);
            }
        }
        set.withheldEntities += strongestNewcomers.size();
    }

    private float weight(InterestSet set, ReplicatedEntity entity) {
        // If most entities are always relevant, the bonus would crowd out the rest however near they are.
        boolean standsOut = entity.isAlwaysRelevant && grid.alwaysRelevantCount <= MAX_KNOWN / 2;
        return (float) (entity.importance
                * set.nearness(history.summaries(), entity)
                * (standsOut ? ALWAYS_RELEVANT_WEIGHT : 1)
                * (entity.pinnedRole == Role.PREDICTED ? PREDICTED_WEIGHT : 1));
    }

    private boolean admit(InterestSet set, ReplicatedEntity entity, @Nullable Role parentRole) {
        HandleTable handles = set.handles;
        boolean isOwn = roles.isNeeded(set, entity);
        int handle = set.choices.playerOf(entity.id) < 0 && isOwn && handles.knownCount() >= MAX_KNOWN + KEPT_FOR_OWN
                ? HandleTable.NONE
                : handles.take(entity.index, SnapshotFormat.MAX_HANDLES - (isOwn ? 0 : KEPT_FOR_OWN));
        index.put(entity.index, handle);
        if (handle == HandleTable.NONE) {
            set.withheldEntities++;
            return false;
        }
        Role role = roles.roleOf(set, entity, false, parentRole);
        boolean isSpawn = isSinceLastSnapshot(set, entity.spawnTick) && (set.hasHadSnapshot || isOwn);
        handles.restart(handle, HandleTable.LIVE, role, isSpawn, snapshot);
        show(set, handle, entity, role);
        return true;
    }

    private boolean isVisible(InterestSet set, ReplicatedEntity entity, long limitSquared) {
        if (roles.isNeeded(set, entity)) {
            return true;
        }
        boolean isNear = set.isNear(history.summaries(), entity, limitSquared);
        return (isNear || entity.isAlwaysRelevant) && maySee(set, entity, isNear);
    }

    private static boolean maySee(InterestSet set, ReplicatedEntity entity, boolean isNear) {
        return !set.isSecretFromClient(entity) && (set.filter == null || set.filter.maySee(entity.id, isNear));
    }
}
