package dev.sidestep.movement.internal.controller;

import dev.sidestep.ecs.Fixed;
import dev.sidestep.movement.internal.Limits;
import dev.sidestep.movement.internal.geometry.Direction;

/** A horizontal scratch vector, in fixed point. Its rounding is the same in every direction. */
public final class Velocity {
    /** The fastest that a body moves horizontally, in a tick. */
    public static final int MAX_SPEED = Limits.MAX_UNITS_PER_TICK * Fixed.ONE;

    public int x;
    public int y;

    public void set(int x, int y) {
        this.x = x;
        this.y = y;
    }

    boolean isZero() {
        return x == 0 && y == 0;
    }

    public int speed() {
        return Fixed.length(x, y);
    }

    /** At most an eighth too high, and needs no square root. */
    int speedUpperBound() {
        return Math.max(Math.abs(x), Math.abs(y)) + Math.min(Math.abs(x), Math.abs(y)) / 2 + 1;
    }

    long dot(int otherX, int otherY) {
        return (long) x * otherX + (long) y * otherY;
    }

    public void add(int length, int cos, int sin) {
        x += Fixed.mul(length, cos);
        y += Fixed.mul(length, sin);
    }

    /** Rounds toward zero, so that any share below one brings a body to rest. */
    public void scale(int share) {
        x = (int) ((long) x * share / Fixed.ONE);
        y = (int) ((long) y * share / Fixed.ONE);
    }

    public void limit(int maxSpeed) {
        if (Long.compareUnsigned(dot(x, y), (long) maxSpeed * maxSpeed) > 0) {
            long speed = Fixed.sqrt(dot(x, y) - 1) + 1;
            int share = (int) (((long) maxSpeed << Direction.BITS) / speed);
            set((int) Direction.scale(x, share), (int) Direction.scale(y, share));
        }
    }

    /**
     * Removes the part that runs into a surface. The result is rounded away from the surface, so the next sweep does not
     * meet it again, and is never longer than before.
     */
    void clip(int normalX, int normalY) {
        if (dot(normalX, normalY) >= 0) {
            return;
        }
        long before = dot(x, y);
        long along = dot(-normalY, normalX) / Direction.ONE;
        do {
            set(outward(along * -normalY, normalX), outward(along * normalX, normalY));
            along -= Long.signum(along);
        } while (dot(x, y) > before);
    }

    /** Drops the fraction bits of one coordinate, rounding toward where the normal points. */
    private static int outward(long precise, int normal) {
        if (normal == 0) {
            return (int) (precise / Direction.ONE);
        }
        long roundUpBy = normal > 0 ? Direction.ONE - 1 : 0;
        return (int) ((precise + roundUpBy) >> Direction.BITS);
    }
}
