package dev.sidestep.netcode.internal.server;

import static dev.sidestep.netcode.internal.snapshot.SnapshotFormat.MAX_SLOTS;

import dev.sidestep.ecs.Fixed;
import dev.sidestep.netcode.internal.server.Slot.State;
import dev.sidestep.netcode.internal.snapshot.Role;

/** Chooses among a client's entries when not all fit: those that matter most and have waited longest. */
final class Rationing {
    /** At this distance an entity counts half as much as one that is close. */
    private static final double HALF_WEIGHT_DISTANCE = 512 * (Fixed.ONE >> InterestGrid.DROPPED_BITS);

    /** However far away it is, an entity counts at least this share, which bounds how long it waits. */
    private static final double MIN_DISTANCE_WEIGHT = 1.0 / 16;

    private static final double PREDICTED_WEIGHT = 256;
    private static final double GONE_WEIGHT = 4;

    private final SortableLongs byPriority = new SortableLongs();
    private final int[] ranks = new int[MAX_SLOTS];

    void rank(Entries owed, Viewer viewer, long frame) {
        byPriority.clear();
        for (int entry = 0; entry < owed.size(); entry++) {
            Slot slot = viewer.slot(owed.slotNumber(entry));
            // Waits are whole frames. The half makes them round to nearest, or short ones would all be too long.
            float priority = (float) (weight(viewer, slot) * (frame - slot.sentFrame + 0.5));
            // The bits of a positive float order as the float does. Of equals, the lower slot goes first.
            byPriority.add(((long) Float.floatToIntBits(priority) << Integer.SIZE) | (MAX_SLOTS - entry));
        }
        byPriority.sort();
        for (int i = 0; i < owed.size(); i++) {
            ranks[MAX_SLOTS - (int) byPriority.get(i)] = owed.size() - 1 - i;
        }
    }

    /** Chooses the best {@code count} of what was ranked, and returns whether no predicted entity is left out. */
    boolean choose(Entries owed, Viewer viewer, int count, Entries chosen) {
        boolean hasAllPredicted = true;
        chosen.clear();
        for (int entry = 0; entry < owed.size(); entry++) {
            if (ranks[entry] < count) {
                chosen.add(owed, entry);
            } else {
                hasAllPredicted &= !viewer.slot(owed.slotNumber(entry)).role.isPredicted();
            }
        }
        return hasAllPredicted;
    }

    private static double weight(Viewer viewer, Slot slot) {
        if (slot.state == State.GONE) {
            return slot.role.isPredicted() ? PREDICTED_WEIGHT : GONE_WEIGHT;
        }
        if (slot.role.isPredicted()) {
            return slot.role == Role.CONTROLLED ? Double.POSITIVE_INFINITY : PREDICTED_WEIGHT;
        }
        Track track = slot.track;
        double distance = viewer.placed && track.placed
                ? Math.sqrt((double) InterestGrid.distanceSquared(viewer.x, viewer.y, track.x, track.y))
                : 0;
        return track.importance * Math.max(MIN_DISTANCE_WEIGHT, 1 / (1 + distance / HALF_WEIGHT_DISTANCE));
    }
}
