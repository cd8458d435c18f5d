package dev.sidestep.netcode.internal.server.snapshot;

import dev.sidestep.netcode.internal.codec.Baselines;
import dev.sidestep.netcode.internal.codec.Role;
import dev.sidestep.netcode.internal.codec.SnapshotFormat;
import dev.sidestep.netcode.internal.server.history.WorldHistory;
import dev.sidestep.netcode.internal.server.interest.HandleTable;

/**
 * The entries that one client lacks in this snapshot, in the order of their handles. An interpolated entity that has been in
 * every snapshot comes already encoded, since other clients share its bits.
 * Any other is encoded only when it is about to be written, since a short budget leaves most of them out.
 */
final class OwedEntries {
    // The form of an entry is its baselines, and these flags. A whole sample has no baselines.
    static final int RESTING = 1 << Baselines.PACKED_BITS;
    static final int GONE = RESTING << 1;
    static final int BASELINES_MASK = RESTING - 1;

    private static final int NOT_OWED = -1;
    private static final int STUDIED_ENTRIES = 32;

    final int[] handles = new int[SnapshotFormat.MAX_HANDLES];
    final int[] forms = new int[SnapshotFormat.MAX_HANDLES];
    final long[] codes = new long[SnapshotFormat.MAX_HANDLES];
    int size;

    private final WorldHistory history;
    private final SampleEncoder encoder;

    OwedEntries(WorldHistory history, SampleEncoder encoder) {
        this.history = history;
        this.encoder = encoder;
    }

    void collect(Viewer viewer) {
        HandleTable table = viewer.interest.handles;
        int usual = viewer.usualBaselines;
        int oldestAge = Baselines.oldestAge(usual);
        encoder.beginClient(viewer.book.group);
        long[] shared = encoder.sharedCodes(usual);
        int count = 0;
        int limit = table.limit();
        for (int first = 0; first < limit; first += Long.SIZE) {
            int word = first / Long.SIZE;
            long ordinary = table.steadyMovers(word) & viewer.log.heldInAll(usual, word, viewer.trustsDelivery);
            for (int handle = first; handle < Math.min(limit, first + Long.SIZE); handle++) {
                long code = (ordinary >>> handle & 1) != 0
                                && shared != null
                                && table.age(handle, viewer.snapshot) >= oldestAge
                        ? encoder.quantised(table.entity(handle), usual, shared)
                        : SampleEncoder.NOT_ENCODED;
                int form = code == SampleEncoder.NOT_ENCODED ? formOf(viewer, handle) : usual;
                if (form != NOT_OWED) {
                    handles[count] = handle;
                    forms[count] = form;
                    codes[count++] = form == GONE ? 0 : code;
                }
            }
        }
        size = count;
    }

    private static int ticksSinceChange(int[] summaries, int entity) {
        return summaries[entity * WorldHistory.SUMMARY_STRIDE + WorldHistory.TICKS_SINCE_CHANGE];
    }

    /** The flags of the entry that a handle is owed, or {@link #NOT_OWED}. */
    private int formOf(Viewer viewer, int handle) {
        HandleTable table = viewer.interest.handles;
        if (table.state(handle) != HandleTable.LIVE) {
            return table.state(handle) == HandleTable.GONE ? GONE : NOT_OWED;
        }
        Role role = table.role(handle);
        long changeAge = role == Role.INTERPOLATED
                ? ticksSinceChange(history.summaries(), table.entity(handle))
                        / viewer.interest.cadence.ticksPerSnapshot()
                : viewer.captureExact(handle, history).changeAge(viewer.snapshot);
        // A sample from after the last change says "at rest", so the client needs no more. An avatar is sent
        // all the same, so that a wrong move is put right even by a snapshot that has lost its other packets.
        long ackedAge = table.ackedAge(handle, viewer.snapshot);
        if (ackedAge < changeAge && ackedAge <= table.age(handle, viewer.snapshot) && role != Role.CONTROLLED) {
            viewer.log.markResting(handle);
            return NOT_OWED;
        }
        return changeAge > 0 ? RESTING : 0;
    }

    /** Gives an entry its baselines and its code, if it has none yet. */
    void encode(int entry, Viewer viewer) {
        if (codes[entry] == SampleEncoder.NOT_ENCODED) {
            encodeAlone(entry, viewer);
        }
    }

    private void encodeAlone(int entry, Viewer viewer) {
        int handle = handles[entry];
        HandleTable table = viewer.interest.handles;
        int entity = table.entity(handle);
        int baselines = viewer.baselinesOf(handle);
        if (table.role(handle) != Role.INTERPOLATED) {
            ExactHistory exact = viewer.exactHistory(handle);
            codes[entry] = baselines == Baselines.NONE
                    ? encoder.whole(
                            history.entities.get(entity), exact.layout, exact.values, exact.offsetOf(viewer.snapshot))
                    : encoder.exactDelta(exact, viewer.snapshot, baselines);
        } else {
            codes[entry] = encoder.quantised(entity, baselines, encoder.sharedCodes(baselines & ~Baselines.FROM_REST));
        }
        forms[entry] = (forms[entry] & RESTING) | baselines;
    }

    /** Shows some of the entries to the tuner of the client's book. */
    void study(Viewer viewer) {
        HandleTable table = viewer.interest.handles;
        int step = 1 + size / STUDIED_ENTRIES;
        for (int entry = Math.floorMod(viewer.snapshot - (int) viewer.interest.cadence.originTick(), step);
                entry < size;
                entry += step) {
            // Other teams get the same book, so it must learn nothing from a secret.
            int baselines = table.isLiveAndInterpolated(handles[entry])
                            && !history.entities.get(table.entity(handles[entry])).isSecret
                    ? viewer.baselinesOf(handles[entry])
                    : Baselines.NONE;
            if (baselines != Baselines.NONE) {
                encoder.study(history.entities.get(table.entity(handles[entry])), baselines);
            }
        }
    }
}
