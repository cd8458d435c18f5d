package dev.sidestep.netcode.internal.client.render;

import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.internal.schema.FieldSpec;
import dev.sidestep.ecs.internal.schema.Identity;
import dev.sidestep.ecs.internal.schema.LaneReader;
import dev.sidestep.ecs.internal.schema.Schema;
import dev.sidestep.ecs.internal.storage.Table;
import dev.sidestep.netcode.internal.client.time.Timelines;
import java.util.Arrays;

/**
 * How an entity's blended fields are drawn at any moment: along a straight segment, plus an error that fades. A correction
 * moves the segment and puts the difference into the error, so what is drawn does not jump.
 *
 * <p>Arrays are indexed by lane, up to the last that is blended, and hold {@linkplain FieldSpec#toNumber numbers}. The fade is a function of time alone, so it is the same at any snapshot rate.
 */
public final class SmoothedMotion {
    // An error of up to 8 units keeps 95% of itself each sixtieth of a second, and one of 32 or more keeps 85%.
    // The rates are the logarithms of those shares.
    private static final double SMALL_ERROR = 8.0 * Fixed.ONE;
    private static final double LARGE_ERROR = 32.0 * Fixed.ONE;
    private static final double SLOW_FADE_PER_NS = 0.05129329438755058 * 60e-9;
    private static final double FAST_FADE_PER_NS = 0.16251892949777494 * 60e-9;

    /** Below this share even the largest error is less than the last bit. */
    private static final double FADED = 0x1p-33;

    private static final int DECAY_SQUARINGS = 10;

    public final double[] start;
    public final double[] perTick;
    public double startTime;
    public double spanTicks;

    // The entity's components, teleport count and parent, as of the segment.
    public long mask;
    public int teleports;
    public long parent;

    private final Schema schema;
    private final Timelines timelines;
    private final int[] blendedLanes;
    private final double[] error;

    /** The error in the frame before {@link #errorNs}, which is still the one shown until that poll's ticks have run. */
    private final double[] earlierError;

    private final double[] beforeJump;
    private boolean hasError;
    private long errorNs;
    private double fadePerNs;
    private long remainingAtNs;
    private double remaining;

    SmoothedMotion(Schema schema, Timelines timelines, int[] blendedLanes) {
        this.timelines = timelines;
        this.schema = schema;
        this.blendedLanes = blendedLanes;
        start = new double[blendedLanes.length == 0 ? 0 : blendedLanes[blendedLanes.length - 1] + 1];
        perTick = new double[start.length];
        error = new double[start.length];
        earlierError = new double[start.length];
        beforeJump = new double[start.length];
    }

    /** The value on the segment, without the error. Before and after the segment it rests at the nearer end. */
    public double at(int lane, double time) {
        return start[lane] + perTick[lane] * Math.max(0, Math.min(spanTicks, time - startTime));
    }

    public void stopAt(double time) {
        for (int lane : blendedLanes) {
            start[lane] = at(lane, time);
            perTick[lane] = 0;
        }
    }

    /** Starts afresh, at rest on a row as it is played. */
    public void restAt(PlayedRows played, int row) {
        for (int lane : blendedLanes) {
            start[lane] = number(played, lane, row);
            perTick[lane] = 0;
        }
        mask = played.mask(row);
        teleports = played.get(Identity.TELEPORTS_LANE, row);
        parent = schema.attachment().parentIn(mask, played, row);
        clearError();
    }

    /** Takes over a row's components, teleport count and parent, and returns the components whose old values lead up to the new
     * ones: none after a teleport, never one that was just added, and neither the place nor the offset if the parent has changed.
     */
    public long catchUp(long newMask, LaneReader lanes, int row) {
        int newTeleports = lanes.get(Identity.TELEPORTS_LANE, row);
        long newParent = schema.attachment().parentIn(newMask, lanes, row);
        boolean isRehung = newParent != parent || schema.attachment().isIn(mask ^ newMask);
        long continuous = newTeleports == teleports ? mask & newMask : 0;
        if (isRehung && schema.dimensions() > 0) {
            continuous &= ~(1L << schema.componentOf(schema.xLane()) | schema.attachment().mask);
        }
        if (newTeleports != teleports || isRehung) {
            clearError();
        }
        mask = newMask;
        teleports = newTeleports;
        parent = newParent;
        return continuous;
    }

    /** After a tick: the segment runs from where the last one ended to a row's values, over one tick. */
    public void stepTo(Table table, int row, long continuous, double time) {
        for (int lane : blendedLanes) {
            double value = number(table, lane, row);
            double last = at(lane, Double.POSITIVE_INFINITY);
            perTick[lane] =
                    schema.hasLane(continuous, lane) ? schema.field(lane).difference(last, value) : 0;
            start[lane] = value - perTick[lane];
        }
        startTime = time;
        spanTicks = 1;
    }

    /** After a correction: the segment now ends at a row's values. Returns how far that moved it, in fixed point. */
    public double correctTo(Table table, int row, long continuous, double time) {
        beginJump(Double.POSITIVE_INFINITY);
        for (int lane : blendedLanes) {
            perTick[lane] = schema.hasLane(continuous, lane) ? perTick[lane] : 0;
            start[lane] = number(table, lane, row) - perTick[lane];
        }
        startTime = time;
        spanTicks = 1;
        return endJump(continuous, Double.POSITIVE_INFINITY);
    }

    private double number(LaneReader lanes, int lane, int row) {
        return schema.field(lane).toNumber(lanes.get(lane, row));
    }

    /** Draws on from where an overlay, which is ending, has drawn its lanes. */
    public void continueFrom(Overlay overlay, double overlayTime, double time) {
        beginJump(time);
        for (int lane : blendedLanes) {
            if (overlay.lanes[lane]) {
                beforeJump[lane] = overlay.motion.at(lane, overlayTime) + overlay.motion.error(lane) - error(lane);
            }
        }
        endJump(teleports == overlay.motion.teleports ? mask & overlay.motion.mask : 0, time);
    }

    /** What is left of the error in the frame that is being shown. */
    double error(int lane) {
        return hasError && timelines.shownNs < errorNs ? earlierError[lane] : fadedError(lane, timelines.shownNs);
    }

    private double fadedError(int lane, long atNs) {
        return hasError ? error[lane] * remainingAt(atNs) : 0;
    }

    private double remainingAt(long atNs) {
        if (atNs != remainingAtNs) {
            remainingAtNs = atNs;
            remaining = decay(fadePerNs * (double) (atNs - errorNs));
            if (remaining < FADED) {
                clearError();
            }
        }
        return remaining;
    }

    public void scaleError(double factor) {
        for (int lane : blendedLanes) {
            error[lane] *= factor;
        }
    }

    void clearError() {
        hasError = false;
        Arrays.fill(error, 0);
    }

    /** Call before changing the segment, and {@link #endJump} after. */
    public void beginJump(double time) {
        for (int lane : blendedLanes) {
            beforeJump[lane] = at(lane, time);
        }
    }

    /** Turns the change into error for the given components, and returns how far the position moved, in fixed point. */
    public double endJump(long components, double time) {
        boolean moved = false;
        for (int lane : blendedLanes) {
            double jump = schema.field(lane).difference(at(lane, time), beforeJump[lane]);
            beforeJump[lane] = schema.hasLane(components, lane) && Math.abs(jump) >= 1 ? jump : 0;
            moved |= beforeJump[lane] != 0;
        }
        if (moved) {
            addJumpToError();
        }
        double squared = 0;
        for (int axis = 0; axis < schema.dimensions(); axis++) {
            int lane = schema.positionLane(axis);
            double jump = schema.field(lane).blends() ? beforeJump[lane] : 0;
            squared += jump * jump;
        }
        return Math.sqrt(squared);
    }

    private void addJumpToError() {
        for (int lane : blendedLanes) {
            earlierError[lane] = error(lane) + beforeJump[lane];
        }
        double largest = 0;
        for (int lane : blendedLanes) {
            FieldSpec field = schema.field(lane);
            error[lane] = field.difference(0, fadedError(lane, timelines.pollNs()) + beforeJump[lane]);
            if (field.kind() == FieldSpec.Kind.FIXED || field.kind() == FieldSpec.Kind.FLOAT) {
                largest = Math.max(largest, Math.abs(error[lane]));
            }
        }
        double size = Math.max(0, Math.min(1, (largest - SMALL_ERROR) / (LARGE_ERROR - SMALL_ERROR)));
        fadePerNs = SLOW_FADE_PER_NS + size * (FAST_FADE_PER_NS - SLOW_FADE_PER_NS);
        hasError = true;
        errorNs = timelines.pollNs();
        remainingAtNs = errorNs;
        remaining = 1;
    }

    /** The exponential of minus a number. Math's would not have the same bits everywhere, and bots aim by what is drawn. */
    private static double decay(double exponent) {
        double small = Math.min(exponent, 64) / (1 << DECAY_SQUARINGS);
        double share = 1 - small * (1 - small / 2 * (1 - small / 3 * (1 - small / 4)));
        for (int i = 0; i < DECAY_SQUARINGS; i++) {
            share *= share;
        }
        return share;
    }
}
