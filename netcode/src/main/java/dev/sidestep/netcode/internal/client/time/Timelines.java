package dev.sidestep.netcode.internal.client.time;

import dev.sidestep.netcode.internal.codec.Cadence;
import dev.sidestep.netcode.internal.link.LinkQuality;
import dev.sidestep.netcode.internal.message.Control;

/**
 * A client's clocks, in ticks since its cadence's origin. The <em>input</em> one runs ahead of the server, just far
 * enough for a command to be there before its tick, and the <em>predicted</em> one follows it by the input delay. The
 * <em>interpolation</em> one runs behind, just far enough for snapshots to be here before theirs.
 * Each is steered toward its target by running slightly fast or slow.
 *
 * <p>The targets come from offsets against the local clock, which steering does not change. Nothing feeds back, so
 * nothing can oscillate, however long the round trip.
 */
public final class Timelines {
    private static final double MAX_RATE_CHANGE = 0.10;
    private static final double STEERING_NS = 400e6;

    /** A clock that is further out than this is set, not steered. */
    private static final double RESET_NS = 200e6;

    private static final double JUMP_NS = 250e6;
    private static final double INPUT_MARGIN_NS = 15e6;
    private static final double INTERPOLATION_MARGIN_NS = 8e6;

    /** For the queue that a large message makes on a narrow uplink. */
    private static final double UPLOAD_MARGIN_NS = 80e6;

    /** An extra margin while measurements are few, divided by their number. */
    private static final double WARM_UP_MARGIN_NS = 60e6;

    /** A tick waits for the next poll, so long frames widen the margin. One above this is a hitch, unless it recurs. */
    private static final double HITCH_NS = 100e6;

    /** The ticks of a frame that is longer than this are skipped, not caught up on. */
    private static final double STALL_NS = 400e6;

    /** A client that ran on into a pause waits up to this long for the server. Any more is treated as a stall of the server. */
    private static final long MAX_OVERRUN_NS = 1_000_000_000;

    private static final double FRAME_MARGIN_MEMORY_NS = 1e9;

    /** From the first share of loss, the margins leave room for one lost packet. From the second, for two in a row. */
    private static final double LIGHT_LOSS = 0.01;

    private static final double HEAVY_LOSS = 0.20;

    private final Cadence cadence;
    private final LinkQuality link;
    private final int ticksPerInputPacket;
    private final int inputBufferMillis;
    private final int wantedInputDelayTicks;
    private final double maxExtrapolationTicks;
    private final OffsetWindow uplink;
    private final OffsetWindow downlink;
    private long startNs;
    private long nowNs;
    private double elapsedTicks;
    private double lastFrameNs;
    private double frameMarginNs;
    private long measuredAck;
    private boolean hasMeasuredThisPoll;
    private double inputWaitTicks;
    private double interpolationDelayTicks;

    private double inputDelayTicks;

    public double inputTime;
    public double predictedTime;

    // The frame that is being shown. It moves on only when a poll's ticks have run.
    public double shownPredictedTime;
    public long shownNs;
    public double interpolationTime = Double.NEGATIVE_INFINITY;

    public Timelines(
            Cadence cadence,
            LinkQuality link,
            Control.Enter cell,
            int inputDelayTicks,
            double maxExtrapolationTicks,
            long nowNs) {
        wantedInputDelayTicks = inputDelayTicks;
        this.cadence = cadence;
        this.link = link;
        ticksPerInputPacket = cell.ticksPerInputPacket();
        inputBufferMillis = cell.inputBufferMillis();
        this.maxExtrapolationTicks = maxExtrapolationTicks;
        uplink = new OffsetWindow(cadence.snapshotRateHz(), cadence.ticksOf(JUMP_NS));
        downlink = new OffsetWindow(cadence.snapshotRateHz(), cadence.ticksOf(JUMP_NS));
        startNs = nowNs;
        this.nowNs = nowNs;
    }

    public void beginPoll(long pollNs) {
        double frameNs = (double) Math.max(0, pollNs - nowNs);
        nowNs = Math.max(nowNs, pollNs);
        elapsedTicks = cadence.ticksOf(frameNs);
        frameMarginNs *= Math.max(0, 1 - frameNs / FRAME_MARGIN_MEMORY_NS);
        double usualFrameNs = frameNs <= HITCH_NS ? frameNs : Math.min(frameNs, lastFrameNs);
        frameMarginNs = Math.max(frameMarginNs, Math.min(usualFrameNs, STALL_NS));
        lastFrameNs = frameNs;
        hasMeasuredThisPoll = false;
    }

    /** Leaves the length of a pause out of the local clock, and returns how much was left out. */
    public long skip(long pausedNs, long pollNs) {
        long skippedNs = Math.min(pausedNs, pollNs - nowNs + MAX_OVERRUN_NS);
        startNs += skippedNs;
        nowNs += skippedNs;
        return skippedNs;
    }

    /** Whether the clocks ran on into a pause, and this moment has yet to reach them. */
    public boolean isAheadOf(long pollNs) {
        return pollNs - nowNs < 0;
    }

    public long pollNs() {
        return nowNs;
    }

    /** Measures the newest snapshot of this poll. Older ones that came with it were held up, and would mislead. */
    public void measureDownlink(long snapshot) {
        hasMeasuredThisPoll = true;
        downlink.add(local(nowNs) - cadence.timeOfSnapshot(snapshot));
    }

    /** Measures the packet that this snapshot acknowledges, which reached the server {@code holdTicks} before it. */
    public void measureUplink(long snapshot, double holdTicks, long ackedNumber, long ackedSentNs) {
        if (ackedNumber > measuredAck) {
            measuredAck = ackedNumber;
            uplink.add(cadence.timeOfSnapshot(snapshot) - holdTicks - local(ackedSentNs));
        }
    }

    public boolean canPredict() {
        return uplink.size() > 0;
    }

    /**
     * Advances the input and predicted clocks within bounds.
     *
     * @return false if it was too far out and has been set, so that prediction must start afresh
     */
    public boolean advancePredicted(double earliest, double latest, boolean forceReset) {
        double target = Math.max(earliest, Math.min(latest, local(nowNs) + inputLeadTicks()));
        double error = target - Math.min(latest, inputTime + elapsedTicks);
        if (forceReset || Math.abs(error) > cadence.ticksOf(RESET_NS) || elapsedTicks > cadence.ticksOf(STALL_NS)) {
            inputTime = target;
            inputDelayTicks = usefulInputDelayTicks();
            predictedTime = Math.max(earliest, inputTime - inputDelayTicks);
            return false;
        }
        inputTime = Math.min(latest, inputTime + steered(error));
        double mostChange = elapsedTicks * MAX_RATE_CHANGE;
        inputDelayTicks += Math.max(-mostChange, Math.min(mostChange, usefulInputDelayTicks() - inputDelayTicks));
        predictedTime = Math.min(inputTime, Math.max(Math.max(earliest, predictedTime), inputTime - inputDelayTicks));
        return true;
    }

    /** The wanted delay, cut to the lead over the arriving snapshots. Beyond that, there is no prediction left to save. */
    private double usefulInputDelayTicks() {
        double leadTicks = inputTime - (local(nowNs) - downlink.median()) - downlink.spread() - 1;
        return Math.max(0, Math.min(wantedInputDelayTicks, leadTicks));
    }

    private double inputLeadTicks() {
        // A command may wait for the next tick's packet.
        int packetWaitTicks = ticksPerInputPacket - 1;
        if (inputBufferMillis >= 0) {
            return typicalUplinkTicks() + packetWaitTicks + cadence.ticksOf(inputBufferMillis * 1e6);
        }
        double marginNs = INPUT_MARGIN_NS
                + frameMarginNs
                + WARM_UP_MARGIN_NS / uplink.size()
                + (link.isFilledByMessages(nowNs) ? UPLOAD_MARGIN_NS : 0);
        return uplink.slow()
                + uplink.spread() / 2
                + cadence.ticksOf(marginNs)
                + packetWaitTicks
                + ticksPerInputPacket * packetsToAllowFor(link.outgoingLoss());
    }

    /** Only the newest packet to have reached the server is measured, which under jitter favours the quick ones. */
    private double typicalUplinkTicks() {
        return uplink.median() + uplink.spread() / 4;
    }

    /** Moves on to this poll's frame. The interpolation clock never runs backward, and never far past the newest snapshot. */
    public void showFrame(long newestSnapshot, boolean isRateHalved) {
        shownNs = nowNs;
        shownPredictedTime = predictedTime;
        double target = interpolationTarget(isRateHalved);
        double error = target - (interpolationTime + elapsedTicks);
        double next = Math.abs(error) > cadence.ticksOf(RESET_NS) ? target : interpolationTime + steered(error);
        double latest = cadence.timeOfSnapshot(newestSnapshot) + maxExtrapolationTicks;
        interpolationTime = Math.max(interpolationTime, Math.min(latest, next));
        if (hasMeasuredThisPoll) {
            noteWaits();
        }
    }

    /** The moment that would be shown now if snapshots had kept coming. */
    public double interpolationTarget(boolean isRateHalved) {
        double gapTicks =
                cadence.ticksPerSnapshot() * (isRateHalved ? 2 : 1) * (1 + packetsToAllowFor(link.incomingLoss()));
        double delayTicks =
                downlink.slow() + downlink.spread() / 4 + cadence.ticksOf(INTERPOLATION_MARGIN_NS) + gapTicks;
        return local(nowNs) - delayTicks;
    }

    /** Call it only when a snapshot has come. In a silence both clocks stop at their bounds, which would skew the figures. */
    private void noteWaits() {
        inputWaitTicks = Math.max(0, inputTime - local(nowNs) - typicalUplinkTicks());
        interpolationDelayTicks = Math.max(0, local(nowNs) - downlink.median() - interpolationTime);
    }

    private double steered(double errorTicks) {
        double change = errorTicks / cadence.ticksOf(STEERING_NS);
        return elapsedTicks * (1 + Math.max(-MAX_RATE_CHANGE, Math.min(MAX_RATE_CHANGE, change)));
    }

    private static double packetsToAllowFor(double loss) {
        return Math.min(1, loss / LIGHT_LOSS) + Math.max(0, Math.min(1, 2 * loss / HEAVY_LOSS - 1));
    }

    private double local(long timeNs) {
        return cadence.ticksOf((double) (timeNs - startNs));
    }

    public double roundTripNs() {
        return cadence.nanosOf(Math.max(0, uplink.median() + downlink.median()));
    }

    public double jitterNs() {
        return cadence.nanosOf(downlink.spread() / 2);
    }

    /** How long an input typically waits on the server, as of the last snapshot. */
    public double inputWaitNs() {
        return cadence.nanosOf(inputWaitTicks);
    }

    /** How long a snapshot typically waits to be shown, as of the last one. */
    public double interpolationDelayNs() {
        return cadence.nanosOf(interpolationDelayTicks);
    }
}
