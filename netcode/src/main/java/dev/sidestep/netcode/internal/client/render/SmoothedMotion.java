package dev.sidestep.netcode.internal.client.render;

import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.internal.schema.FieldSpec;
import dev.sidestep.ecs.internal.schema.Schema;
import java.util.Arrays;

/**
 * How an entity's blended fields are drawn at any moment: along a straight segment, plus an error that fades. A correction
 * moves the segment and puts the difference into the error, so what is drawn does not jump.
 *
 * <p>Arrays are indexed by lane. The fade is a function of time alone, so it is the same at any snapshot rate.
 */
public final class SmoothedMotion {
    // An error of up to 8 units keeps 95% of itself each sixtieth of a second, and one of 32 or more keeps 85%.
    private static final double SMALL_ERROR = 8.0 * Fixed.ONE;
    private static final double LARGE_ERROR = 32.0 * Fixed.ONE;
    private static final double SLOW_FADE_PER_NS = -StrictMath.log(0.95) * 60e-9;
    private static final double FAST_FADE_PER_NS = -StrictMath.log(0.85) * 60e-9;

    /** Below this share even the largest error is less than the last bit. */
    private static final double FADED = 0x1p-33;

    public final double[] start;
    public final double[] perTick;
    public double startTime;
    public double spanTicks;

    private final Schema schema;
    private final int[] blendedLanes;
    private final double[] error;
    private final double[] beforeJump;
    private boolean hasError;
    private long errorNs;
    private double fadePerNs;
    private long remainingAtNs;
    private double remaining;

    SmoothedMotion(Schema schema, int[] blendedLanes) {
        this.schema = schema;
        this.blendedLanes = blendedLanes;
        start = new double[schema.laneCount()];
        perTick = new double[start.length];
        error = new double[start.length];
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

    double errorAt(int lane, long nowNs) {
        return hasError ? error[lane] * remainingAt(nowNs) : 0;
    }

    private double remainingAt(long nowNs) {
        if (nowNs != remainingAtNs) {
            remainingAtNs = nowNs;
            remaining = StrictMath.exp(-fadePerNs * (double) (nowNs - errorNs));
            if (remaining < FADED) {
                clearError();
            }
        }
        return remaining;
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
    public double endJump(long mask, double time, long nowNs) {
        boolean moved = false;
        for (int lane : blendedLanes) {
            double jump = schema.field(lane).difference(at(lane, time), beforeJump[lane]);
            beforeJump[lane] = schema.hasLane(mask, lane) && Math.abs(jump) >= 1 ? jump : 0;
            moved |= beforeJump[lane] != 0;
        }
        if (moved) {
            addJumpToError(nowNs);
        }
        double squared = 0;
        for (int axis = 0; axis < schema.dimensions(); axis++) {
            double jump = beforeJump[schema.positionLane(axis)];
            squared += jump * jump;
        }
        return Math.sqrt(squared);
    }

    private void addJumpToError(long nowNs) {
        double largest = 0;
        for (int lane : blendedLanes) {
            FieldSpec field = schema.field(lane);
            error[lane] = field.difference(0, errorAt(lane, nowNs) + beforeJump[lane]);
            if (field.kind() == FieldSpec.Kind.FIXED) {
                largest = Math.max(largest, Math.abs(error[lane]));
            }
        }
        double size = Math.max(0, Math.min(1, (largest - SMALL_ERROR) / (LARGE_ERROR - SMALL_ERROR)));
        fadePerNs = SLOW_FADE_PER_NS + size * (FAST_FADE_PER_NS - SLOW_FADE_PER_NS);
        hasError = true;
        errorNs = nowNs;
        remainingAtNs = nowNs;
        remaining = 1;
    }
}
