package dev.sidestep.movement;

import dev.sidestep.ecs.Fixed;
import dev.sidestep.movement.internal.space.Direction;

/** A scratch vector across the plan, in fixed point. Its rounding is the same in every direction. */
final class Velocity {
    int x;
    int y;

    void set(int x, int y) {
        this.x = x;
        this.y = y;
    }

    boolean isZero() {
        return (x | y) == 0;
    }

    int speed() {
        return Fixed.length(x, y);
    }

    /** At most an eighth too high, and needs no square root. */
    int speedOrMore() {
        return Math.max(Math.abs(x), Math.abs(y)) + Math.min(Math.abs(x), Math.abs(y)) / 2 + 1;
    }

    long dot(int otherX, int otherY) {
        return (long) x * otherX + (long) y * otherY;
    }

    void add(int length, int cos, int sin) {
        x += Fixed.mul(length, cos);
        y += Fixed.mul(length, sin);
    }

    /** Rounds toward zero, so that any share below one brings a body to rest. */
    void scale(int share) {
        x = (int) ((long) x * share / Fixed.ONE);
        y = (int) ((long) y * share / Fixed.ONE);
    }

    void limit(int maxSpeed) {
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

    private static int outward(long precise, int normal) {
        return (int)
                (normal == 0
                        ? precise / Direction.ONE
                        : normal > 0 ? -(-precise >> Direction.BITS) : precise >> Direction.BITS);
    }
}
