package dev.sidestep.netcode.internal.client.decode;

import dev.sidestep.ecs.internal.SequenceBuffer;
import dev.sidestep.ecs.internal.io.ZigZag;
import dev.sidestep.netcode.internal.codec.Cadence;
import dev.sidestep.netcode.internal.codec.CodeBook;
import dev.sidestep.netcode.internal.codec.SampleLayouts;
import dev.sidestep.netcode.internal.codec.SnapshotFormat;
import dev.sidestep.netcode.internal.link.Verdict;
import dev.sidestep.netcode.internal.support.Counters;
import dev.sidestep.netcode.internal.wire.BitReader;
import dev.sidestep.netcode.status.Counter;
import org.jspecify.annotations.Nullable;

/** Takes the packets of snapshots apart, in whatever order they come: samples go to the replicas, and events into a queue. */
public final class SnapshotReader {
    /** Four seconds at the highest rate. */
    private static final int KEPT_ARRIVALS = 256;

    public final EventReader events;
    public final ForwardedInputs forwarded;

    /** Whether the packet that was accepted last held nothing but {@link #forwarded} inputs. */
    public boolean isBetweenSnapshots;

    /** The snapshot that a part was accepted of last. */
    public long snapshot;

    // What the newest snapshot says.
    public long newestSnapshot;
    public boolean isRateHalved;

    /** Whether the server was still missing this client's commands, or playing out late ones. */
    public boolean awaitsInput;

    /** How long before its tick the packet that it acknowledges reached the server. */
    public double holdTicks;

    private final Cadence cadence;
    private final Counters counters;
    private final CodeBookCache books;
    private final EntryReader entries;

    /** The snapshots of which a packet has been accepted. */
    private final SequenceBuffer arrivals = new SequenceBuffer(KEPT_ARRIVALS);

    /** By its place there, whether all of a snapshot has come and it left nothing out. */
    private final boolean[] isComplete = new boolean[KEPT_ARRIVALS];

    private int arrivedParts;

    // What the last packet of the newest snapshot says, once it has come.
    private int partCount;
    private boolean leavesNothingOut;
    private boolean leavesNoPredictedOut;

    public SnapshotReader(Cadence cadence, SampleLayouts layouts, Replicas replicas, Counters counters) {
        this.cadence = cadence;
        this.counters = counters;
        newestSnapshot = cadence.originTick() - 1;
        books = new CodeBookCache(layouts.schema());
        entries = new EntryReader(cadence, layouts, replicas);
        events = new EventReader(layouts.schema(), counters);
        forwarded = new ForwardedInputs(layouts.schema(), cadence);
    }

    /** Whether all of the newest snapshot has come, and it left out no predicted entity. */
    public boolean hasAllPredicted() {
        return arrivedParts == partCount && leavesNoPredictedOut;
    }

    /**
     * The last snapshot up to a limit as of which every entity is known. An entity at rest is not sent, so that takes a
     * complete one. A link that has no room for any is given a second, counted from one that came: an outage is no such wait.
     */
    public long lastComplete(long limit) {
        long latest = Math.min(limit, newestSnapshot);
        long patience = (long) cadence.snapshotRateHz();
        for (long number = latest; number > newestSnapshot - KEPT_ARRIVALS; number--) {
            int place = arrivals.find(number);
            if (place != SequenceBuffer.ABSENT && (isComplete[place] || number <= latest - patience)) {
                return number;
            }
        }
        return cadence.originTick() - 1;
    }

    /** Whether the packet that was accepted last held an avatar. */
    public boolean hasAvatarInPacket() {
        return entries.hasAvatar;
    }

    public Verdict read(BitReader in, @Nullable SampleObserver observer) {
        long number =
                SequenceBuffer.nearest(newestSnapshot, in.read(SnapshotFormat.NUMBER_BITS), SnapshotFormat.NUMBER_BITS);
        int part = in.readCount(SnapshotFormat.INPUTS_PART);
        isBetweenSnapshots = part == SnapshotFormat.INPUTS_PART;
        return isBetweenSnapshots ? readInputs(in, number) : readPart(in, number, part, observer);
    }

    /** Reads the rest of a packet. Nothing of it can be refused after this. */
    private Verdict readInputs(BitReader in, long number) {
        forwarded.read(in, number);
        if (!in.isAtEnd()) {
            return Verdict.MALFORMED;
        }
        forwarded.commit();
        return Verdict.ACCEPTED;
    }

    private Verdict readPart(BitReader in, long number, int part, @Nullable SampleObserver observer) {
        int holdSteps = ZigZag.decode(in.readGolomb(SnapshotFormat.HOLD_ORDER));
        boolean halved = in.readFlag();
        boolean isBehind = in.readFlag();
        events.readStreamEnd(in);
        CodeBook book = books.read(in, number);
        events.readSegments(in);
        if (in.failed()) {
            return Verdict.MALFORMED;
        }
        // The samples of a packet that is too old would take the places of newer ones.
        if (book == null || number <= newestSnapshot - cadence.historySnapshots() / 2) {
            return Verdict.IGNORED;
        }
        Verdict verdict = entries.read(in, book, number);
        if (verdict != Verdict.ACCEPTED) {
            return verdict;
        }
        boolean isLast = in.readFlag();
        boolean hasAll = isLast && in.readFlag();
        boolean hasAllPredicted = hasAll || (isLast && in.readFlag());
        if (readInputs(in, number) == Verdict.MALFORMED) {
            return Verdict.MALFORMED;
        }
        books.keep(number);
        counters.add(Counter.SNAPSHOT_BITS, in.sizeBits());
        counters.add(Counter.ENTITY_UPDATES, entries.apply(observer));
        events.commit(cadence.tickOf(number));
        noteArrival(number);
        if (number == newestSnapshot) {
            arrivedParts++;
            if (isLast) {
                partCount = part + 1;
                leavesNothingOut = hasAll;
                leavesNoPredictedOut = hasAllPredicted;
            }
            if (arrivedParts == partCount && leavesNothingOut) {
                isComplete[arrivals.find(number)] = true;
            }
            isRateHalved = halved;
            awaitsInput = isBehind;
            holdTicks = (double) holdSteps / SnapshotFormat.STEPS_PER_TICK;
        }
        return Verdict.ACCEPTED;
    }

    private void noteArrival(long number) {
        snapshot = number;
        if (number > newestSnapshot) {
            newestSnapshot = number;
            arrivedParts = 0;
            partCount = 0;
        }
        if (arrivals.find(number) == SequenceBuffer.ABSENT) {
            isComplete[arrivals.put(number)] = false;
            counters.increment(Counter.SNAPSHOTS);
        }
    }
}
