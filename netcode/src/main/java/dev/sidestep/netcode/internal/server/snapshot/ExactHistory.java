package dev.sidestep.netcode.internal.server.snapshot;

import dev.sidestep.netcode.internal.codec.Role;
import dev.sidestep.netcode.internal.codec.SampleLayout;
import dev.sidestep.netcode.internal.server.history.ReplicatedEntity;
import dev.sidestep.netcode.internal.server.history.WorldHistory;

/** The recent exact samples of one entity, as one client that runs its systems was sent them. */
final class ExactHistory {
    SampleLayout layout;
    int[] values = new int[0];

    private final int snapshotMask;
    private int capturedSnapshot;
    private int changedSnapshot;

    ExactHistory(int snapshots, SampleLayout layout) {
        snapshotMask = snapshots - 1;
        this.layout = layout;
    }

    int offsetOf(int snapshot) {
        return (snapshot & snapshotMask) * layout.width();
    }

    /** Reads the cache lines of the last sample and the next. */
    long loadSamples() {
        long sum = 0;
        for (int i = 0; i < layout.width(); i += 8) {
            sum += (long) values[offsetOf(capturedSnapshot) + i] + values[offsetOf(capturedSnapshot + 1) + i];
        }
        return sum;
    }

    /** How many snapshots before this one the sample last changed. */
    long changeAge(int snapshot) {
        return Integer.toUnsignedLong(snapshot - changedSnapshot);
    }

    /**
     * Takes the sample of the latest tick.
     *
     * @param handleAge how many snapshots ago its handle started afresh; an older sample is another entity's or layout's
     */
    void capture(WorldHistory history, ReplicatedEntity entity, Role role, int snapshot, long handleAge) {
        boolean isFirst = values.length == 0 || Integer.toUnsignedLong(snapshot - capturedSnapshot) > handleAge;
        if (isFirst) {
            layout = history.layouts.of(entity.mask, role.audience);
            if (values.length < (snapshotMask + 1) * layout.width()) {
                values = new int[(snapshotMask + 1) * layout.width()];
            }
        }
        int offset = offsetOf(snapshot);
        int previous = offsetOf(capturedSnapshot);
        int differences = 0;
        for (int i = 0; i < layout.width(); i++) {
            int exact = i < layout.stateWidth
                    ? history.table.column(layout.lanes[i])[entity.row]
                    : history.inputs.get(1 + (i - layout.stateWidth) / layout.inputWidth, layout.lanes[i], entity.row);
            int value = layout.field(i).clamp(exact);
            // To simulate is a client's choice, and no choice of a client may fail the cell.
            if (value != exact && i < layout.stateWidth && role.isPredicted()) {
                throw history.schema.outOfRange(layout.lanes[i], exact);
            }
            differences |= value ^ values[previous + i];
            values[offset + i] = value;
        }
        changedSnapshot = isFirst || differences != 0 ? snapshot : changedSnapshot;
        capturedSnapshot = snapshot;
    }
}
