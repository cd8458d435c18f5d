package dev.sidestep.netcode.internal.server;

import static dev.sidestep.netcode.internal.snapshot.SnapshotFormat.MAX_SLOTS;

import dev.sidestep.netcode.internal.snapshot.Baselines;
import dev.sidestep.netcode.internal.snapshot.SnapshotFormat;
import dev.sidestep.netcode.internal.wire.BitWriter;

/** The entries of one snapshot, in slot order. They are numbers only, since storing a reference is slow. */
final class Entries {
    // The form of an entry is its baselines, and these flags.
    static final int RESTING = 1 << Baselines.PACKED_BITS;
    static final int GONE = RESTING << 1;

    private static final int BASELINES_MASK = RESTING - 1;

    private final int[] slotNumbers = new int[MAX_SLOTS];
    private final int[] forms = new int[MAX_SLOTS];
    private final long[] spans = new long[MAX_SLOTS];
    private int size;

    int size() {
        return size;
    }

    int slotNumber(int entry) {
        return slotNumbers[entry];
    }

    void clear() {
        size = 0;
    }

    /** @param span the bits of its sample, as {@link EncodedSamples} gave them */
    void add(int slotNumber, int form, long span) {
        slotNumbers[size] = slotNumber;
        forms[size] = form;
        spans[size] = span;
        size++;
    }

    void add(Entries from, int entry) {
        add(from.slotNumbers[entry], from.forms[entry], from.spans[entry]);
    }

    /** Writes them all, but gives up once the packet is past {@code limitBits}. */
    void write(BitWriter out, Viewer viewer, EncodedSamples encoded, int limitBits) {
        out.writeGolomb(size, SnapshotFormat.ENTRY_COUNT_ORDER);
        int nextNumber = 0;
        int lastBaselines = Baselines.NONE;
        for (int entry = 0; entry < size && out.sizeBits() < limitBits; ) {
            int kind = kindOf(forms[entry], lastBaselines);
            lastBaselines = kind == SnapshotFormat.NEW_BASELINES ? forms[entry] & BASELINES_MASK : lastBaselines;
            int runEnd = lastBaselines == Baselines.NONE ? entry + 1 : runEnd(entry + 1, lastBaselines);
            out.writeCount(slotNumbers[entry] - nextNumber);
            out.writeCount(runEnd - entry - 1);
            writeKind(out, kind, forms[entry], viewer.slot(slotNumbers[entry]));
            encoded.copy(spans, entry, runEnd, out);
            entry = runEnd;
            nextNumber = slotNumbers[runEnd - 1] + 1;
        }
    }

    private static int kindOf(int form, int lastBaselines) {
        int baselines = form & BASELINES_MASK;
        if (baselines == Baselines.NONE) {
            return form == GONE ? SnapshotFormat.GONE : SnapshotFormat.FULL;
        }
        return baselines == lastBaselines ? SnapshotFormat.SAME_BASELINES : SnapshotFormat.NEW_BASELINES;
    }

    /** Skips the entries of the usual sort, which need no head: in the next slot, moving, on the same baselines. */
    private int runEnd(int start, int baselines) {
        int end = start;
        while (end < size && forms[end] == baselines && slotNumbers[end] == slotNumbers[end - 1] + 1) {
            end++;
        }
        return end;
    }

    private static void writeKind(BitWriter out, int kind, int form, Slot slot) {
        out.write(kind, SnapshotFormat.ENTRY_KIND_BITS);
        out.writeFlag(kind == SnapshotFormat.GONE ? slot.isLifeEvent : (form & RESTING) != 0);
        if (kind == SnapshotFormat.NEW_BASELINES) {
            Baselines.write(out, form & BASELINES_MASK);
        } else if (kind == SnapshotFormat.FULL) {
            SnapshotFormat.writeId(out, slot.id);
            SnapshotFormat.writeRole(out, slot.role);
            out.writeFlag(slot.isLifeEvent);
        }
    }
}
