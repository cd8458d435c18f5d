package dev.sidestep.netcode.internal.server;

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
    private static final int MIN_ENTRIES = 2;
    private static final int STUDIED_ENTRIES = 32;

    private final WorldHistory history;
    private final EncodedSamples encoded;
    private final Rationing rationing = new Rationing();
    private final Entries owed = new Entries();
    private final Entries chosen = new Entries();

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
        studyEvery = isStudied ? 1 + viewer.slotCount() / STUDIED_ENTRIES : 0;
        long frame = history.frame();
        long ackedBits = viewer.ackedBitsAt(frame);
        CodeTuner tuner = encoded.beginClient(viewer.book, ackedBits);
        collectOwed(viewer, frame, ackedBits);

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

        Entries sent = writeAsManyAsFit(out, viewer, budgetBits);
        for (int entry = 0; entry < sent.size(); entry++) {
            viewer.slot(sent.slotNumber(entry)).markSent(frame);
        }
    }

    private void collectOwed(Viewer viewer, long frame, long ackedBits) {
        owed.clear();
        for (int number = 0; number < viewer.slotCount(); number++) {
            Slot slot = viewer.slot(number);
            if (slot.state == State.LIVE) {
                collectIfOwed(slot, frame, slot.sentBitsAt(frame) & ackedBits);
            } else if (slot.state == State.GONE) {
                owed.add(number, Entries.GONE, 0);
            }
        }
    }

    /** @param held bit n is set if the client has the entity's sample of the frame n before this one */
    private void collectIfOwed(Slot slot, long frame, long held) {
        Track track = slot.track;
        long changedFrame = slot.role == Role.DRAWN
                ? track.drawnChangedFrame
                : history.samples(track, slot.role.circle).changedFrame;
        if (held != 0) {
            slot.ackedFrame = Math.max(slot.ackedFrame, frame - Long.numberOfTrailingZeros(held));
        }
        // A sample from after the last change says "at rest", so the client needs no more. One that predicts the
        // entity always does, since only a sample can show that it was wrong to move it.
        if (slot.ackedFrame > changedFrame && !slot.role.isPredicted()) {
            return;
        }
        int baselines = Baselines.newestOf(held & track.baselineAges);
        if (studyEvery > 0
                && baselines != Baselines.NONE
                && slot.role == Role.DRAWN
                && (slot.number + frame) % studyEvery == 0) {
            encoded.study(track, baselines);
        }
        long span = encoded.encode(track, slot.role.circle, baselines);
        if (span == EncodedSamples.NO_DELTA) {
            baselines = Baselines.NONE;
            span = encoded.encode(track, slot.role.circle, Baselines.NONE);
        }
        owed.add(slot.number, changedFrame < frame ? baselines | Entries.RESTING : baselines, span);
    }

    /** Returns the entries that were written. */
    private Entries writeAsManyAsFit(BitWriter out, Viewer viewer, int budgetBits) {
        int start = out.sizeBits();
        if (tryToWrite(out, viewer, owed, true, budgetBits)) {
            return owed;
        }
        rationing.rank(owed, viewer, history.frame());
        // An entry's size depends on its neighbours, so the number that fits is found by trying.
        int fits = 0;
        for (int tooMany = owed.size(); tooMany - fits > 1; ) {
            int middle = (fits + tooMany) >>> 1;
            if (tryBest(out, start, viewer, middle, budgetBits)) {
                fits = middle;
            } else {
                tooMany = middle;
            }
        }
        // The client's own entity always ranks first. However small the budget, one more goes, or the rest would
        // starve.
        int count = Math.max(fits, Math.min(MIN_ENTRIES, owed.size()));
        while (!tryBest(out, start, viewer, count, Link.MAX_PACKET_BITS) && count > 0) {
            count--;
        }
        return chosen;
    }

    private boolean tryBest(BitWriter out, int start, Viewer viewer, int count, int limitBits) {
        out.truncate(start);
        boolean hasAllPredicted = rationing.choose(owed, viewer, count, chosen);
        return tryToWrite(out, viewer, chosen, hasAllPredicted, limitBits);
    }

    private boolean tryToWrite(BitWriter out, Viewer viewer, Entries entries, boolean hasAllPredicted, int limitBits) {
        entries.write(out, viewer, encoded, limitBits);
        out.writeFlag(hasAllPredicted);
        return out.sizeBits() <= limitBits;
    }
}
