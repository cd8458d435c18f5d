package dev.sidestep.netcode.internal.server.snapshot;

import dev.sidestep.netcode.internal.codec.Role;
import dev.sidestep.netcode.internal.codec.SnapshotFormat;
import dev.sidestep.netcode.internal.server.history.ReplicatedEntity;
import dev.sidestep.netcode.internal.server.history.WorldHistory;
import dev.sidestep.netcode.internal.server.interest.HandleTable;
import dev.sidestep.netcode.internal.server.interest.InterestSet;
import dev.sidestep.netcode.internal.support.PriorityHeap;

/** Chooses among a client's entries when not all fit: those that matter most and have waited longest. */
final class SnapshotPrioritizer {
    /** However far away it is, an entity counts at least this share, which bounds how long it waits. */
    private static final double MIN_NEARNESS = 1.0 / 16;

    private static final double PREDICTED_WEIGHT = 256;
    private static final double GONE_WEIGHT = 4;
    private static final int UNRANKED = Integer.MAX_VALUE;

    /** The entries that are to be written, in rising order. */
    final int[] chosen = new int[SnapshotFormat.MAX_HANDLES];

    int chosenCount;

    /** Whether no predicted entity is left out. */
    boolean hasAllPredicted;

    private final WorldHistory history;
    private final OwedEntries owed;
    private final PriorityHeap unranked = new PriorityHeap();
    private final int[] ranks = new int[SnapshotFormat.MAX_HANDLES];

    SnapshotPrioritizer(WorldHistory history, OwedEntries owed) {
        this.history = history;
        this.owed = owed;
    }

    void chooseAll() {
        for (int entry = 0; entry < owed.size; entry++) {
            chosen[entry] = entry;
        }
        chosenCount = owed.size;
        hasAllPredicted = true;
    }

    void beginRanking(InterestSet interest) {
        unranked.clear();
        for (int entry = 0; entry < owed.size; entry++) {
            int handle = owed.handles[entry];
            // The wait counts this snapshot, and half of one more, so that whole snapshots do not lengthen short waits.
            unranked.add(entry, (float) (weight(interest, handle) * (interest.handles.waitedSnapshots(handle) + 1.5)));
            ranks[entry] = UNRANKED;
        }
    }

    void chooseBest(int count, HandleTable handles) {
        for (int rank = owed.size - unranked.size(); rank < count; rank++) {
            ranks[unranked.pop()] = rank;
        }
        chosenCount = 0;
        hasAllPredicted = true;
        for (int entry = 0; entry < owed.size; entry++) {
            if (ranks[entry] < count) {
                chosen[chosenCount++] = entry;
            } else {
                hasAllPredicted &= !handles.role(owed.handles[entry]).isPredicted();
            }
        }
    }

    /** Notes who was chosen and who waits, and returns the longest wait in snapshots. */
    int countWaits(HandleTable handles) {
        int longest = 0;
        for (int entry = 0, next = 0; entry < owed.size; entry++) {
            boolean isChosen = next < chosenCount && chosen[next] == entry;
            int waited = isChosen ? 0 : handles.waitedSnapshots(owed.handles[entry]) + 1;
            handles.setWaitedSnapshots(owed.handles[entry], waited);
            longest = Math.max(longest, waited);
            next += isChosen ? 1 : 0;
        }
        return longest;
    }

    private double weight(InterestSet interest, int handle) {
        Role role = interest.handles.role(handle);
        if (interest.handles.state(handle) == HandleTable.GONE) {
            return role.isPredicted() ? PREDICTED_WEIGHT : GONE_WEIGHT;
        }
        if (role.isPredicted()) {
            return role == Role.CONTROLLED ? Double.POSITIVE_INFINITY : PREDICTED_WEIGHT;
        }
        ReplicatedEntity entity = history.entities.get(interest.handles.entity(handle));
        return entity.importance * Math.max(MIN_NEARNESS, interest.nearness(history.summaries(), entity));
    }
}
