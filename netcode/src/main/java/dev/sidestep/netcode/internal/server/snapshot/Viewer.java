package dev.sidestep.netcode.internal.server.snapshot;

import dev.sidestep.ecs.internal.io.ZigZag;
import dev.sidestep.netcode.internal.codec.Baselines;
import dev.sidestep.netcode.internal.codec.Cadence;
import dev.sidestep.netcode.internal.codec.Role;
import dev.sidestep.netcode.internal.codec.SampleLayout;
import dev.sidestep.netcode.internal.codec.SnapshotFormat;
import dev.sidestep.netcode.internal.link.DeliveryListener;
import dev.sidestep.netcode.internal.link.Link;
import dev.sidestep.netcode.internal.link.SegmentSender;
import dev.sidestep.netcode.internal.message.Control;
import dev.sidestep.netcode.internal.prefetch.WorkingSet;
import dev.sidestep.netcode.internal.server.history.ReplicatedEntity;
import dev.sidestep.netcode.internal.server.history.WorldHistory;
import dev.sidestep.netcode.internal.server.input.CommandBuffer;
import dev.sidestep.netcode.internal.server.interest.HandleTable;
import dev.sidestep.netcode.internal.server.interest.InterestSet;
import dev.sidestep.netcode.internal.server.interest.ViewerChoices;
import dev.sidestep.netcode.internal.session.Session;
import dev.sidestep.netcode.internal.support.Counters;
import dev.sidestep.netcode.internal.wire.BitWriter;
import dev.sidestep.netcode.status.Counter;
import dev.sidestep.netcode.transport.Transport;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One client's view of a cell, as the server knows it. In each of its turns any one thread calls {@link #beginTurn} and writes
 * its packets, and then the polling thread calls {@link #send}.
 */
public final class Viewer implements DeliveryListener, WorkingSet.ArrayOwner {
    /** However congested the path, snapshots keep this rate, which carries the client's own entity. */
    private static final double MIN_BYTES_PER_SECOND = 2000;

    /**
     * On a clean link, snapshots are written against ones that are still on their way. A loss then costs a round trip's worth
     * of them, so that is done only while the round trip is shorter than a client extrapolates for.
     */
    private static final double MAX_TRUSTING_ROUND_TRIP_NS = 200e6;

    /** Acknowledgements that are this much later than the round trip explains may mean that a snapshot was lost. */
    private static final double MAX_TRUSTING_ACK_DELAY_NS = 100e6;

    /** An entity that is left out this often needs baselines from further back than lag compensation keeps. */
    private static final int LONG_WAIT_SNAPSHOTS = 4;

    /** The objects to prefetch before each of its turns. */
    public final WorkingSet workingSet = new WorkingSet();

    final InterestSet interest;
    final DeliveryLog log = new DeliveryLog();
    final EventOutbox events = new EventOutbox();
    final CodeBookChoice book = new CodeBookChoice();
    final SteeredNeighbours neighbours = new SteeredNeighbours();
    final CommandBuffer commands;

    // The current snapshot.
    int snapshot;
    long snapshotTick;
    boolean trustsDelivery;

    /** The baselines of every entity that has been in each snapshot. */
    int usualBaselines;

    int packetCount;
    boolean wantedMore;
    int longestWaitSnapshots;

    private final Link link;

    private final Counters counters;
    private final int visit;
    private final LossBackoff backoff = new LossBackoff();
    private @Nullable ExactHistory[] exactHistories = new ExactHistory[1];

    /** Bit n is set if the client is taken to have some of the snapshot n before the current one. */
    private long heldAges;

    // Bit n is set if that snapshot's samples of that sort are still kept.
    private long quantisedAges;
    private long exactAges;

    /** A snapshot that has to go over its budget is paid for by those that follow, or by skipping them. */
    private double balanceBytes;

    private boolean hasSteeredNeighbours;
    private boolean isPathLimited;
    private int holdSteps;
    private boolean awaitsInput;

    public Viewer(InterestSet interest, Link link, CommandBuffer commands, Counters counters, int visit) {
        this.interest = interest;
        this.link = link;
        this.commands = commands;
        this.counters = counters;
        this.visit = visit;
        workingSet.add(
                interest,
                interest.choices,
                interest.choices.avatars,
                interest.cadence,
                events,
                book,
                backoff,
                commands);
        link.listSending(workingSet
                .addWithArrays(this)
                .addWithArrays(interest.handles)
                .addWithArrays(log)
                .addWithArrays(events.segments)
                .addWithArrays(counters));
    }

    @Override
    public long loadArrays() {
        // The client's own entity is admitted first, and so mostly has the first handle.
        ExactHistory own = exactHistories[0];
        return own == null ? 0 : own.loadSamples();
    }

    @Override
    public void delivered(long tag, long segmentNote) {
        log.acknowledge(tag, interest.handles);
        if (segmentNote != SegmentSender.NO_SEGMENTS) {
            events.segments.delivered(segmentNote);
        }
    }

    @Override
    public void lost(long segmentNote) {
        events.segments.lost(segmentNote);
    }

    double roundTripNs() {
        return link.quality().roundTripNs();
    }

    /** Moves on to the snapshot of the latest tick, with what has been acknowledged since the last. */
    void advance(long tick) {
        link.applyAck();
        snapshot = (int) interest.cadence.snapshotOf(tick);
        snapshotTick = tick;
        packetCount = 0;
        if (hasSteeredNeighbours) {
            hasSteeredNeighbours = false;
            neighbours.clear();
        }
        log.advance(snapshot);
        book.advance();
    }

    /** Chooses the snapshot's budget and baselines, and returns whether it is to be sent. */
    boolean beginTurn(WorldHistory history, long tickDueNs, long nowNs) {
        if (!backoff.shouldSend(link.quality().outgoingLoss(), nowNs) || !addToBalance()) {
            return false;
        }
        Cadence cadence = interest.cadence;
        double ackAgeNs = cadence.nanosOf((double) (log.newestAckedAge - 1) * cadence.ticksPerSnapshot());
        trustsDelivery = link.quality().isClean(nowNs)
                && roundTripNs() <= MAX_TRUSTING_ROUND_TRIP_NS
                && ackAgeNs <= roundTripNs() + MAX_TRUSTING_ACK_DELAY_NS;
        heldAges = trustsDelivery ? log.sentAges : log.ackedAges;
        exactAges = agesUpTo(cadence.historySnapshots() - 1);
        quantisedAges = exactAges & agesUpTo((history.heldTicks() - 1) / cadence.ticksPerSnapshot());
        usualBaselines = Baselines.newestOf(quantisedAges & heldAges);
        book.regroup(Baselines.age(usualBaselines, 0), trustsDelivery);
        log.beginSending(interest.handles.limit());
        holdSteps =
                (int) (cadence.ticksOf((double) (tickDueNs - link.newestArrivalNs())) * SnapshotFormat.STEPS_PER_TICK);
        awaitsInput = commands.isBehind(history.tick());
        return true;
    }

    /** Adds this turn's allowance, and returns whether any is left after debts. What the last turn left unused lapses. */
    private boolean addToBalance() {
        double rateHz = interest.cadence.snapshotRateHz();
        int chosen = interest.choices.bytesPerSecond;
        double allowedBytes = chosen == ViewerChoices.DEFAULT_BANDWIDTH
                ? Transport.MAX_PACKET_BYTES
                : Math.min(chosen / rateHz, SnapshotFormat.MAX_BUDGET_BYTES);
        double carriedBytes = Math.max(MIN_BYTES_PER_SECOND, link.gameBytesPerSecond()) / rateHz;
        isPathLimited = carriedBytes < allowedBytes;
        balanceBytes = Math.min(0, balanceBytes) + Math.min(allowedBytes, carriedBytes);
        wantedMore = balanceBytes <= 0;
        return balanceBytes > 0;
    }

    int budgetBits() {
        return ((int) balanceBytes) * Byte.SIZE;
    }

    int baselinesOf(int handle) {
        long ages = interest.handles.role(handle) == Role.INTERPOLATED ? quantisedAges : exactAges;
        ages &= agesUpTo(interest.handles.age(handle, snapshot));
        int baselines = log.baselinesOf(handle, ages & heldAges, trustsDelivery);
        return baselines != Baselines.NONE ? baselines : log.restingBaselineOf(handle, ages & log.sentAges);
    }

    private static long agesUpTo(long oldest) {
        return oldest >= Long.SIZE - 1 ? -2 : (2L << oldest) - 2;
    }

    ExactHistory captureExact(int handle, WorldHistory history) {
        HandleTable handles = interest.handles;
        ReplicatedEntity entity = history.entities.get(handles.entity(handle));
        if (handle >= exactHistories.length) {
            exactHistories = Arrays.copyOf(exactHistories, 2 * handle);
        }
        if (exactHistories[handle] == null) {
            exactHistories[handle] = spareExactHistory(Objects.requireNonNull(entity.layout));
        }
        ExactHistory exact = exactHistory(handle);
        Role role = handles.role(handle);
        exact.capture(history, entity, role, snapshot, handles.age(handle, snapshot));
        if (interest.choices.predictionRadius != 0
                && role.isPredicted()
                && !role.isOwn()
                && exact.layout.inputWidth > 0) {
            hasSteeredNeighbours = true;
            neighbours.add(handle, entity, interest, history);
        }
        return exact;
    }

    /** Whether {@link #neighbours} has any. The flag is kept here so that most turns need not load that object. */
    boolean hasSteeredNeighbours() {
        return hasSteeredNeighbours;
    }

    /** Reuses the history of a handle that is now interpolated, so that memory follows how many are sent exactly at once. */
    private ExactHistory spareExactHistory(SampleLayout layout) {
        HandleTable handles = interest.handles;
        for (int handle = 0; handle < exactHistories.length; handle++) {
            ExactHistory spare = exactHistories[handle];
            if (spare != null && handles.role(handle) == Role.INTERPOLATED) {
                exactHistories[handle] = null;
                return spare;
            }
        }
        return new ExactHistory(interest.cadence.historySnapshots(), layout);
    }

    ExactHistory exactHistory(int handle) {
        return Objects.requireNonNull(exactHistories[handle]);
    }

    void writeHeader(BitWriter out, int part) {
        out.write(visit, Control.VISIT_BITS);
        out.write(snapshot, SnapshotFormat.NUMBER_BITS);
        out.writeCount(part);
        out.writeGolomb(ZigZag.encode(holdSteps), SnapshotFormat.HOLD_ORDER);
        out.writeFlag(backoff.isHalved());
        out.writeFlag(awaitsInput);
        out.writeFlag(!events.segments.isIdle());
        if (!events.segments.isIdle()) {
            out.write(events.segments.nextNumber(), SnapshotFormat.EVENT_END_BITS);
        }
    }

    void writeInputsHeader(BitWriter out) {
        out.write(visit, Control.VISIT_BITS);
        out.write(snapshot, SnapshotFormat.NUMBER_BITS);
        out.writeCount(SnapshotFormat.INPUTS_PART);
    }

    /** Sends a packet of forwarded inputs, out of what the last snapshot has left of its budget. */
    void sendInputs(BitWriter packet, long nowNs) {
        balanceBytes -= link.sendUntagged(packet, nowNs) + Session.OVERHEAD_BYTES;
    }

    /** Sends this turn's packets, which start at {@code firstPart} of the batch. */
    void send(PacketBatch batch, int firstPart, long nowNs) {
        int fromHandle = 0;
        for (int i = firstPart; i < firstPart + packetCount; i++) {
            PacketBatch.Part part = batch.get(i);
            long tag = DeliveryLog.tagOf(snapshot, fromHandle, part.toHandle);
            int sizeBytes = link.sendGame(part.out, tag, part.segmentNote, nowNs);
            balanceBytes -= sizeBytes + Session.OVERHEAD_BYTES;
            counters.add(Counter.SNAPSHOT_BITS, (long) sizeBytes * Byte.SIZE);
            fromHandle = part.toHandle;
        }
        counters.add(Counter.SNAPSHOTS, Math.min(1, packetCount));
        if (wantedMore && isPathLimited) {
            link.markGameLimited();
        }
        countShortfalls();
    }

    private void countShortfalls() {
        int droppedEvents = events.droppedCount + interest.unjudgedEvents;
        if (droppedEvents + interest.withheldEntities + interest.unpredictedEntities > 0) {
            counters.add(Counter.DROPPED_EVENTS, droppedEvents);
            counters.add(Counter.WITHHELD_ENTITIES, interest.withheldEntities);
            counters.add(Counter.UNPREDICTED_ENTITIES, interest.unpredictedEntities);
            events.droppedCount = 0;
        }
    }

    /** Whether its baselines are older than a history of this many ticks holds. */
    boolean needsMoreThan(int historyTicks) {
        Cadence cadence = interest.cadence;
        double baselineTicks = cadence.ticksOf(roundTripNs()) + (Baselines.COUNT + 1) * cadence.ticksPerSnapshot();
        return longestWaitSnapshots >= LONG_WAIT_SNAPSHOTS || (log.ackedAges != 0 && baselineTicks > historyTicks);
    }
}
