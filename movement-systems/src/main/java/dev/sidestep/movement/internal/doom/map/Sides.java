package dev.sidestep.movement.internal.doom.map;

import static dev.sidestep.movement.internal.doom.map.DoomMath.mul;

/**
 * Doom's three ways to tell whether the point (x, y) is behind the endless line through (ax, ay) with direction (dx,
 * dy). The front is on the right. They round differently, so none can stand in for another.
 */
public final class Sides {
    private Sides() {}

    /** The test for the lines of a level. */
    static boolean behindLine(int x, int y, int ax, int ay, int dx, int dy) {
        if (dx == 0 || dy == 0) {
            return behindAxis(x, y, ax, ay, dx, dy);
        }
        return mul(y - ay, dx >> 16) >= mul(dy >> 16, x - ax);
    }

    /** Whether {@link #behindLine} differs for two points. Its only branches are on the line. */
    static boolean lineSeparates(int x0, int y0, int x1, int y1, int ax, int ay, int dx, int dy) {
        if (dx == 0) {
            return dy != 0 && (((long) ax - x0) ^ ((long) ax - x1)) < 0;
        }
        if (dy == 0) {
            return (((long) ay - y0) ^ ((long) ay - y1)) < 0;
        }
        long first = (long) mul(y0 - ay, dx >> 16) - mul(dy >> 16, x0 - ax);
        long second = (long) mul(y1 - ay, dx >> 16) - mul(dy >> 16, x1 - ax);
        return (first ^ second) < 0;
    }

    /** The test for the partitions of the node tree. */
    static boolean behindPartition(int x, int y, int ax, int ay, int dx, int dy) {
        if (dx == 0 || dy == 0) {
            return behindAxis(x, y, ax, ay, dx, dy);
        }
        int rx = x - ax;
        int ry = y - ay;
        boolean signsDecide = (rx ^ ry ^ dx ^ dy) < 0;
        return signsDecide ? (dy ^ rx) < 0 : mul(ry, dx >> 16) >= mul(dy >> 16, rx);
    }

    /** Whether the test for a ray, whose direction is seldom a whole number of units, differs for two points. */
    public static boolean raySeparates(int x0, int y0, int x1, int y1, int ax, int ay, int dx, int dy) {
        if (dx == 0 || dy == 0) {
            return lineSeparates(x0, y0, x1, y1, ax, ay, dx, dy);
        }
        return (sideOfRay(x0 - ax, y0 - ay, dx, dy) ^ sideOfRay(x1 - ax, y1 - ay, dx, dy)) < 0;
    }

    /** Negative behind the ray. Both ways of deciding are worked out, since no branch could predict which counts. */
    private static long sideOfRay(int rx, int ry, int dx, int dy) {
        long signsDecide = rx ^ ry ^ dx ^ dy;
        long inFront = (long) mul(ry >> 8, dx >> 8) - mul(dy >> 8, rx >> 8);
        return (signsDecide & (dy ^ rx)) | (~signsDecide & ~inFront);
    }

    private static boolean behindAxis(int x, int y, int ax, int ay, int dx, int dy) {
        if (dx == 0) {
            return x <= ax ? dy > 0 : dy < 0;
        }
        return y <= ay ? dx < 0 : dx > 0;
    }
}
