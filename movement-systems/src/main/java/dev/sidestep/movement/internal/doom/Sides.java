package dev.sidestep.movement.internal.doom;

import static dev.sidestep.movement.internal.doom.DoomMath.mul;

/**
 * Doom's three ways to tell whether the point (x, y) is behind the endless line through (ax, ay) with direction (dx,
 * dy). The front is on the right. They round differently, so none can stand in for another.
 */
final class Sides {
    private Sides() {}

    /** The test for the lines of a level. */
    static boolean behindLine(int x, int y, int ax, int ay, int dx, int dy) {
        if (dx == 0 || dy == 0) {
            return behindAxis(x, y, ax, ay, dx, dy);
        }
        return mul(y - ay, dx >> 16) >= mul(dy >> 16, x - ax);
    }

    /** The test for the partitions of the node tree. */
    static boolean behindPartition(int x, int y, int ax, int ay, int dx, int dy) {
        if (dx == 0 || dy == 0) {
            return behindAxis(x, y, ax, ay, dx, dy);
        }
        int rx = x - ax;
        int ry = y - ay;
        return signsDecide(rx, ry, dx, dy) ? (dy ^ rx) < 0 : mul(ry, dx >> 16) >= mul(dy >> 16, rx);
    }

    /** The test for a ray, whose direction is seldom a whole number of units. */
    static boolean behindRay(int x, int y, int ax, int ay, int dx, int dy) {
        if (dx == 0 || dy == 0) {
            return behindAxis(x, y, ax, ay, dx, dy);
        }
        int rx = x - ax;
        int ry = y - ay;
        return signsDecide(rx, ry, dx, dy) ? (dy ^ rx) < 0 : mul(ry >> 8, dx >> 8) >= mul(dy >> 8, rx >> 8);
    }

    private static boolean signsDecide(int rx, int ry, int dx, int dy) {
        return (rx ^ ry ^ dx ^ dy) < 0;
    }

    private static boolean behindAxis(int x, int y, int ax, int ay, int dx, int dy) {
        if (dx == 0) {
            return x <= ax ? dy > 0 : dy < 0;
        }
        return y <= ay ? dx < 0 : dx > 0;
    }
}
