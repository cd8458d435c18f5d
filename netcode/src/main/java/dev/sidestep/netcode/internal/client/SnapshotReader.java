package dev.sidestep.netcode.internal.client;

import dev.sidestep.ecs.internal.SequenceBuffer;
import dev.sidestep.netcode.internal.link.Acks;
import dev.sidestep.netcode.internal.link.Tally;
import dev.sidestep.netcode.internal.link.Verdict;
import dev.sidestep.netcode.internal.snapshot.Cadence;
import dev.sidestep.netcode.internal.snapshot.EventQueue;
import dev.sidestep.netcode.internal.snapshot.Shapes;
import dev.sidestep.netcode.internal.snapshot.SnapshotFormat;
import dev.sidestep.netcode.internal.wire.BitReader;
import dev.sidestep.netcode.status.Counter;
import org.jspecify.annotations.Nullable;

/** Takes snapshots apart, in whatever order they come: samples go to the replicas, and events into a queue. */
final class SnapshotReader {
    /** The events that have come and not yet been taken, each once and in order. */
    final EventQueue events;

    /** The frame of the snapshot that was accepted last. */
    long frame;

    // What the newest snapshot says.
    long newestFrame;
    boolean hasSnapshot;
    boolean hasAllPredicted;
    boolean isRateHalved;

    /** How long before its tick the packet that it acknowledges reached the server. */
    double holdTicks;

    /** Every event up to this tick has come. */
    long eventsCompleteTick = Long.MIN_VALUE;

    @Nullable
    SampleObserver observer;

    private final Cadence cadence;
    private final Tally tally;
    private final EntryReader entries;
    private final EventQueue packetEvents;
    private long nextEventNumber = Acks.FIRST_NUMBER;

    SnapshotReader(Cadence cadence, long startFrame, Shapes shapes, Replicas replicas, Tally tally) {
        this.cadence = cadence;
        this.tally = tally;
        newestFrame = startFrame;
        entries = new EntryReader(cadence, shapes, replicas);
        events = new EventQueue(shapes.schema());
        packetEvents = new EventQueue(shapes.schema());
    }

    Verdict read(BitReader in) {
        long number =
                SequenceBuffer.nearest(newestFrame, in.read(SnapshotFormat.FRAME_BITS), SnapshotFormat.FRAME_BITS);
        int holdSteps = BitReader.unzigzag(in.readGolomb(SnapshotFormat.HOLD_ORDER));
        boolean halved = in.readFlag();
        long firstEventNumber = readEvents(in, cadence.tickOf(number));
        boolean hasAllEvents = in.readFlag();
        if (in.failed() || firstEventNumber > nextEventNumber) {
            return Verdict.MALFORMED;
        }
        // Its samples would take the places of newer ones.
        if (number <= newestFrame - cadence.historyFrames() / 2) {
            return Verdict.IGNORED;
        }
        Verdict verdict = entries.read(in, number);
        if (verdict != Verdict.ACCEPTED) {
            return verdict;
        }
        boolean allPredicted = in.readFlag();
        if (!in.isAtEnd()) {
            return Verdict.MALFORMED;
        }
        tally.increment(Counter.SNAPSHOTS);
        tally.add(Counter.SNAPSHOT_BITS, in.sizeBits());
        tally.add(Counter.ENTITY_UPDATES, entries.apply(observer));
        keepNewEvents(firstEventNumber);
        frame = number;
        if (hasAllEvents) {
            eventsCompleteTick = Math.max(eventsCompleteTick, cadence.tickOf(number));
        }
        if (number > newestFrame || !hasSnapshot) {
            hasSnapshot = true;
            newestFrame = number;
            hasAllPredicted = allPredicted;
            isRateHalved = halved;
            holdTicks = (double) holdSteps / SnapshotFormat.STEPS_PER_TICK;
        }
        return Verdict.ACCEPTED;
    }

    private long readEvents(BitReader in, long tick) {
        packetEvents.clear();
        long firstNumber = nextEventNumber;
        while (!in.failed() && in.readFlag()) {
            if (packetEvents.size() == 0) {
                firstNumber = SequenceBuffer.nearest(nextEventNumber, in.read(Acks.NUMBER_BITS), Acks.NUMBER_BITS);
            }
            packetEvents.read(in, tick);
        }
        return firstNumber;
    }

    private void keepNewEvents(long firstNumber) {
        for (; nextEventNumber < firstNumber + packetEvents.size(); nextEventNumber++) {
            int index = (int) (nextEventNumber - firstNumber);
            if (events.size() < EventQueue.MAX_WAITING) {
                events.add(packetEvents.log(), index, packetEvents.tick(index), packetEvents.isPredicted(index));
            } else {
                tally.increment(Counter.DROPPED_EVENTS);
            }
        }
    }
}
