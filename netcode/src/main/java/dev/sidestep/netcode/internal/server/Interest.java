package dev.sidestep.netcode.internal.server;

import dev.sidestep.ecs.internal.EntityIds;
import dev.sidestep.netcode.internal.server.Slot.State;
import dev.sidestep.netcode.internal.snapshot.Role;
import dev.sidestep.netcode.internal.snapshot.SnapshotFormat;

/** Decides each frame which entities a client knows and in what role, and which events it is told. */
final class Interest {
    /** An entity that is in view stays so up to this many times the radius. */
    private static final double HYSTERESIS = 1.125;

    private static final long MAX_FADE_NS = 500_000_000;

    private final WorldHistory history;
    private final InterestGrid grid;
    private final long enterSquared;
    private final long leaveSquared;
    private final int[] unsettled = new int[SnapshotFormat.MAX_SLOTS];

    /** Each chosen event's index, doubled, plus one if the client predicts its source. */
    private final SortableLongs chosenEvents = new SortableLongs();

    /** A track whose stamp is the current one has a slot with the current client. */
    private long[] stamps = new long[0];

    private int[] candidates = new int[0];
    private long stamp;
    private int predictedCount;

    Interest(WorldHistory history, InterestGrid grid) {
        this.history = history;
        this.grid = grid;
        enterSquared = grid.radiusSquared();
        leaveSquared = (long) ((double) enterSquared * HYSTERESIS * HYSTERESIS);
    }

    void update(Viewer viewer) {
        if (stamps.length < history.trackCount()) {
            stamps = new long[Track.roomFor(history.trackCount())];
            candidates = new int[stamps.length];
        }
        stamp++;
        predictedCount = 0;
        viewer.withheldCount = 0;
        viewer.unpredictedCount = 0;
        locate(viewer);
        reviewSlots(viewer);
        admitNewcomers(viewer);
        chooseUntrackedEvents(viewer);
        queueEvents(viewer);
        viewer.hasSeenAFrame = true;
    }

    private void locate(Viewer viewer) {
        Track focus = history.find(viewer.choices.focus == 0 ? viewer.choices.avatar : viewer.choices.focus);
        // A client whose entity is gone goes on seeing from where it last was.
        if (focus != null && focus.alive && focus.placed) {
            viewer.placed = true;
            viewer.x = focus.x;
            viewer.y = focus.y;
        }
    }

    /** Most slots stay as they are. Those are passed in a loop so short that its loads from memory overlap. */
    private void reviewSlots(Viewer viewer) {
        Role usualRole = viewer.choices.simulatesRemotes ? Role.SIMULATED : Role.DRAWN;
        long stayWithinSquared = viewer.filter == null && viewer.placed ? leaveSquared : -1;
        long avatar = viewer.choices.avatar;
        int unsettledCount = 0;
        for (int number = 0; number < viewer.slotCount(); number++) {
            Slot slot = viewer.slot(number);
            Track track = slot.track;
            if (slot.state == State.LIVE
                    && slot.role == usualRole
                    && track.isOrdinary
                    && track.id != avatar
                    && InterestGrid.distanceSquared(viewer.x, viewer.y, track.x, track.y) <= stayWithinSquared) {
                stamps[track.index] = stamp;
            } else if (slot.state != State.FREE) {
                unsettled[unsettledCount++] = number;
            }
        }
        for (int i = 0; i < unsettledCount; i++) {
            review(viewer, viewer.slot(unsettled[i]));
        }
    }

    private void review(Viewer viewer, Slot slot) {
        long frame = history.frame();
        Track track = slot.track;
        if (track.id != slot.id || !track.alive) {
            if (slot.state == State.LIVE) {
                chooseEvents(slot);
            }
            end(viewer, slot, slot.state == State.LIVE);
            return;
        }
        stamps[track.index] = stamp;
        if (isVisible(viewer, track, slot.state == State.GONE ? enterSquared : leaveSquared)) {
            Role role = roleOf(viewer, track);
            if (slot.state == State.GONE || role != slot.role) {
                slot.become(State.LIVE, frame);
                slot.role = role;
                slot.isLifeEvent = false;
            }
            slot.state = State.LIVE;
            chooseEvents(slot);
        } else if (slot.state == State.LIVE && !slot.role.isPredicted()) {
            slot.state = State.FADING;
            slot.fadingSinceFrame = frame;
        } else if (slot.state != State.FADING || frame - slot.fadingSinceFrame > fadeFrames(viewer)) {
            end(viewer, slot, false);
        }
    }

    private double fadeFrames(Viewer viewer) {
        long fadeNs = Math.min(viewer.link.acks().roundTripNs(), MAX_FADE_NS);
        return 1 + history.cadence.ticksOf((double) fadeNs) / history.cadence.ticksPerFrame();
    }

    private void end(Viewer viewer, Slot slot, boolean despawned) {
        long frame = history.frame();
        if (!slot.everSent) {
            viewer.free(slot);
        } else if (slot.state != State.GONE) {
            slot.become(State.GONE, frame);
            slot.isLifeEvent = despawned;
        } else if ((slot.sentBitsAt(frame) & viewer.ackedBitsAt(frame)) != 0) {
            viewer.free(slot);
        }
    }

    private void admitNewcomers(Viewer viewer) {
        Track avatar = history.find(viewer.choices.avatar);
        if (avatar != null && avatar.alive) {
            admitIfNew(viewer, avatar.index);
            for (Track child = avatar.nextOfFamily; child != null; child = child.nextOfFamily) {
                admitIfNew(viewer, child.index);
            }
        }
        for (int i = 0; i < grid.everywhere.size(); i++) {
            admitIfNew(viewer, grid.everywhere.getInt(i));
        }
        if (viewer.placed) {
            int count = grid.collectNear(viewer.x, viewer.y, candidates);
            for (int i = 0; i < count; i++) {
                admitIfNew(viewer, candidates[i]);
            }
        }
    }

    private void admitIfNew(Viewer viewer, int trackIndex) {
        if (stamps[trackIndex] != stamp) {
            admit(viewer, history.track(trackIndex));
        }
    }

    private void admit(Viewer viewer, Track track) {
        if (!isVisible(viewer, track, enterSquared)) {
            return;
        }
        Slot slot = viewer.takeSlot(track, isOwn(viewer, track));
        if (slot == null) {
            viewer.withheldCount++;
            return;
        }
        stamps[track.index] = stamp;
        slot.become(State.LIVE, history.frame());
        slot.role = roleOf(viewer, track);
        slot.isLifeEvent = track.spawnFrame == history.frame() && (viewer.hasSeenAFrame || isOwn(viewer, track));
        chooseEvents(slot);
    }

    private boolean isVisible(Viewer viewer, Track track, long limitSquared) {
        if (isOwn(viewer, track)) {
            return true;
        }
        boolean isNear = !track.placed
                || limitSquared == Long.MAX_VALUE
                || (viewer.placed
                        && InterestGrid.distanceSquared(viewer.x, viewer.y, track.x, track.y) <= limitSquared);
        return (isNear || track.alwaysRelevant) && (viewer.filter == null || viewer.filter.maySee(track.id, isNear));
    }

    private static boolean isOwn(Viewer viewer, Track track) {
        return EntityIds.isOrDescendsFrom(track.id, viewer.choices.avatar);
    }

    private Role roleOf(Viewer viewer, Track track) {
        if (track.id == viewer.choices.avatar) {
            return Role.CONTROLLED;
        }
        Role role = isOwn(viewer, track) ? Role.OWNED : track.pinnedRole;
        if (role == null) {
            return viewer.choices.simulatesRemotes ? Role.SIMULATED : Role.DRAWN;
        }
        if (role.isPredicted() && ++predictedCount >= Role.MAX_PREDICTED) {
            viewer.unpredictedCount++;
            return Role.DRAWN;
        }
        return role;
    }

    private void chooseEvents(Slot slot) {
        for (int event = slot.track.firstEvent; event != Track.NO_EVENT; event = history.nextEventOfSameTrack(event)) {
            chooseEvent(event, slot.role);
        }
    }

    /** Their sources are gone, with no place to measure or to ask a rule about, so only a sure witness is told. */
    private void chooseUntrackedEvents(Viewer viewer) {
        boolean seesEverything = enterSquared == Long.MAX_VALUE && viewer.filter == null;
        int event = history.firstUntrackedEvent;
        for (; event != Track.NO_EVENT; event = history.nextEventOfSameTrack(event)) {
            if (EntityIds.isOrDescendsFrom(history.events.log().source(event), viewer.choices.avatar)) {
                chooseEvent(event, Role.OWNED);
            } else if (seesEverything) {
                chooseEvent(event, Role.DRAWN);
            }
        }
    }

    private void chooseEvent(int event, Role role) {
        if (history.events.log().type(event).audience().includes(role.circle)) {
            chosenEvents.add(2L * event + (role.isPredicted() ? 1 : 0));
        }
    }

    private void queueEvents(Viewer viewer) {
        chosenEvents.sort();
        for (int i = 0; i < chosenEvents.size(); i++) {
            int chosen = (int) chosenEvents.get(i);
            viewer.events.add(history.events, chosen / 2, chosen % 2 == 1);
        }
        chosenEvents.clear();
    }
}
