package dev.sidestep.netcode.internal.server;

import static dev.sidestep.netcode.internal.snapshot.SnapshotFormat.MAX_SLOTS;

import dev.sidestep.ecs.Fixed;
import dev.sidestep.netcode.internal.link.Control;
import dev.sidestep.netcode.internal.link.Link;
import dev.sidestep.netcode.internal.server.Slot.State;
import dev.sidestep.netcode.internal.snapshot.Baselines;
import dev.sidestep.netcode.internal.snapshot.CodeTuner;
import dev.sidestep.netcode.internal.snapshot.Role;
import dev.sidestep.netcode.internal.snapshot.SnapshotFormat;
import dev.sidestep.netcode.internal.wire.BitWriter;

/** Fills one packet for one client with the entities that it lacks, the most overdue first if not all fit. */
final class SnapshotWriter {
    /** At this distance an entity counts half as much as one that is close. */
    private static final double HALF_WEIGHT_DISTANCE = 512.0 * Fixed.ONE;

    /** However far away it is, an entity counts at least this share, which bounds how long it waits. */
    private static final double MIN_DISTANCE_WEIGHT = 1.0 / 16;

    private static final double PREDICTED_WEIGHT = 256;
    private static final double GONE_WEIGHT = 4;
    private static final int MIN_ENTRIES = 2;
    private static final int STUDIED_ENTRIES = 32;

    private final WorldHistory history;
    private final EncodedSamples encoded;
    private final SortableLongs byPriority = new SortableLongs();

    // The entries that the client needs, in slot order.
    private final Slot[] slots = new Slot[MAX_SLOTS];
    private final long[] spans = new long[MAX_SLOTS];
    private final int[] baselines = new int[MAX_SLOTS];
    private final boolean[] resting = new boolean[MAX_SLOTS];
    private final int[] ranks = new int[MAX_SLOTS];
    private int count;

    /** The tuner is shown every so many entries, or none if this is 0. */
    private int studyEvery;

    SnapshotWriter(WorldHistory history, CodeBooks books) {
        this.history = history;
        encoded = new EncodedSamples(history, books);
    }

    void beginFrame() {
        encoded.beginFrame();
    }

    /** @param isStudied whether to tune the code book on this snapshot */
    void write(BitWriter out, Viewer viewer, long tickDueNs, boolean isStudied) {
        studyEvery = isStudied ? 1 + viewer.slots.size() / STUDIED_ENTRIES : 0;
        long frame = history.frame();
        long ackedBits = viewer.ackedBitsAt(frame);
        CodeTuner tuner = encoded.beginClient(viewer.book, ackedBits);
        collectEntries(viewer, ackedBits);

        int budgetBits = viewer.budget.payloadBits();
        viewer.link.beginGamePacket(out);
        out.write(viewer.visit, Control.VISIT_BITS);
        out.write(frame, SnapshotFormat.FRAME_BITS);
        double holdTicks =
                history.cadence.ticksOf((double) (tickDueNs - viewer.link.acks().newestReceivedNs()));
        out.writeGolomb(BitWriter.zigzag((int) (holdTicks * SnapshotFormat.STEPS_PER_TICK)), SnapshotFormat.HOLD_ORDER);
        out.writeFlag(viewer.throttle.isHalved());
        viewer.events.write(out, frame, history.cadence.tickOf(frame), budgetBits / 2);
        viewer.book.write(out, tuner, frame, ackedBits);

        int sent = writeAsManyAsFit(out, viewer, budgetBits);
        for (int entry = 0; entry < count; entry++) {
            if (ranks[entry] < sent) {
                slots[entry].markSent(frame);
            }
        }
    }

    private void collectEntries(Viewer viewer, long ackedBits) {
        count = 0;
        for (int i = 0; i < viewer.slots.size(); i++) {
            Slot slot = viewer.slots.get(i);
            if (slot.state == State.LIVE) {
                collectIfOwed(slot, ackedBits);
            } else if (slot.state == State.GONE) {
                addEntry(slot, 0);
            }
        }
    }

    private void collectIfOwed(Slot slot, long ackedBits) {
        long frame = history.frame();
        Track track = slot.track;
        SampleHistory samples = history.samples(track, slot.role.circle);
        long held = slot.sentBitsAt(frame) & ackedBits;
        if (held != 0) {
            slot.ackedFrame = Math.max(slot.ackedFrame, frame - Long.numberOfTrailingZeros(held));
        }
        // A sample from after the last change says "at rest", so the client needs no more. One that predicts the
        // entity always does, since only a sample can show that it was wrong to move it.
        if (slot.ackedFrame > samples.changedFrame && !slot.role.isPredicted()) {
            return;
        }
        long oldestAge = Math.min(history.cadence.historyFrames() - 1, frame - track.structureFrame);
        long usable = held & (-1L >>> (Long.SIZE - 1 - oldestAge));
        baselines[count] = Baselines.newestOf(usable);
        resting[count] = samples.changedFrame < frame;
        if (studyEvery > 0 && usable != 0 && samples.shape.isQuantised() && (slot.number + frame) % studyEvery == 0) {
            encoded.study(samples, baselines[count]);
        }
        long span = encoded.encode(track, samples, baselines[count]);
        if (span == EncodedSamples.NO_DELTA) {
            baselines[count] = Baselines.NONE;
            span = encoded.encode(track, samples, Baselines.NONE);
        }
        addEntry(slot, span);
    }

    private void addEntry(Slot slot, long span) {
        slots[count] = slot;
        spans[count] = span;
        ranks[count] = count;
        count++;
    }

    /** Returns how many entries were written: those whose rank is below that. */
    private int writeAsManyAsFit(BitWriter out, Viewer viewer, int budgetBits) {
        int start = out.sizeBits();
        if (tryEntries(out, start, count, budgetBits)) {
            return count;
        }
        rankByPriority(viewer);
        // An entry's size depends on its neighbours, so the number that fits is found by trying.
        int fits = 0;
        for (int tooMany = count; tooMany - fits > 1; ) {
            int middle = (fits + tooMany) >>> 1;
            if (tryEntries(out, start, middle, budgetBits)) {
                fits = middle;
            } else {
                tooMany = middle;
            }
        }
        // The client's own entity always ranks first. However small the budget, one more goes, or the rest would
        // starve.
        int sent = Math.max(fits, Math.min(MIN_ENTRIES, count));
        while (!tryEntries(out, start, sent, Link.MAX_PACKET_BITS) && sent > 0) {
            sent--;
        }
        return sent;
    }

    private void rankByPriority(Viewer viewer) {
        byPriority.clear();
        for (int entry = 0; entry < count; entry++) {
            Slot slot = slots[entry];
            // Waits are whole frames. The half makes them round to nearest, or short ones would all be too long.
            float priority = (float) (weight(viewer, slot) * (history.frame() - slot.sentFrame + 0.5));
            // The bits of a positive float order as the float does. Of equals, the lower slot goes first.
            byPriority.add(((long) Float.floatToIntBits(priority) << Integer.SIZE) | (MAX_SLOTS - entry));
        }
        byPriority.sort();
        for (int i = 0; i < count; i++) {
            ranks[MAX_SLOTS - (int) byPriority.get(i)] = count - 1 - i;
        }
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
                ? Math.sqrt(InterestGrid.distanceSquared(viewer.x, viewer.y, track.x, track.y))
                : 0;
        return track.importance * Math.max(MIN_DISTANCE_WEIGHT, 1 / (1 + distance / HALF_WEIGHT_DISTANCE));
    }

    /** Writes the entries of the best {@code wanted} ranks from {@code start} on, and returns whether they fit. */
    private boolean tryEntries(BitWriter out, int start, int wanted, int limitBits) {
        out.truncate(start);
        out.writeGolomb(wanted, SnapshotFormat.ENTRY_COUNT_ORDER);
        boolean hasAllPredicted = true;
        int nextNumber = 0;
        int lastBaselines = Baselines.NONE;
        for (int entry = 0; entry < count && out.sizeBits() < limitBits; entry++) {
            Slot slot = slots[entry];
            if (ranks[entry] >= wanted) {
                hasAllPredicted &= !slot.role.isPredicted();
                continue;
            }
            int kind = kindOf(entry, lastBaselines);
            lastBaselines = kind == SnapshotFormat.NEW_BASELINES ? baselines[entry] : lastBaselines;
            int last = entry;
            while (continuesRun(last + 1, wanted, lastBaselines)) {
                last++;
            }
            writeHead(out, entry, kind, slot.number - nextNumber, last - entry);
            for (int inRun = entry; inRun <= last; inRun++) {
                encoded.copy(spans[inRun], out);
            }
            entry = last;
            nextNumber = slots[last].number + 1;
        }
        out.writeFlag(hasAllPredicted);
        return out.sizeBits() <= limitBits;
    }

    private int kindOf(int entry, int lastBaselines) {
        if (slots[entry].state == State.GONE) {
            return SnapshotFormat.GONE;
        }
        if (baselines[entry] == Baselines.NONE) {
            return SnapshotFormat.FULL;
        }
        return baselines[entry] == lastBaselines ? SnapshotFormat.SAME_BASELINES : SnapshotFormat.NEW_BASELINES;
    }

    /** Whether an entry is of the usual sort, which needs no head: in the next slot, moving, on the same baselines. */
    private boolean continuesRun(int entry, int wanted, int lastBaselines) {
        return entry < count
                && ranks[entry] < wanted
                && slots[entry].number == slots[entry - 1].number + 1
                && !resting[entry]
                && kindOf(entry, lastBaselines) == SnapshotFormat.SAME_BASELINES;
    }

    private void writeHead(BitWriter out, int entry, int kind, int skippedSlots, int runLength) {
        Slot slot = slots[entry];
        out.writeCount(skippedSlots);
        out.writeCount(runLength);
        out.write(kind, SnapshotFormat.ENTRY_KIND_BITS);
        out.writeFlag(kind == SnapshotFormat.GONE ? slot.isLifeEvent : resting[entry]);
        if (kind == SnapshotFormat.NEW_BASELINES) {
            Baselines.write(out, baselines[entry]);
        } else if (kind == SnapshotFormat.FULL) {
            SnapshotFormat.writeId(out, slot.id);
            SnapshotFormat.writeRole(out, slot.role);
            out.writeFlag(slot.isLifeEvent);
        }
    }
}
