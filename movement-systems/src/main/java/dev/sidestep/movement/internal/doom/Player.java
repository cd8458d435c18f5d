package dev.sidestep.movement.internal.doom;

import dev.sidestep.ecs.Fixed;
import dev.sidestep.movement.internal.geometry.Cylinder;

/** A working copy of the player who is being moved. It holds nothing from one move to the next. */
final class Player {
    private static final int MAX_STEP = 24 * Fixed.ONE;

    /** To Doom it is a square box that never rotates, with the radius as half its width. */
    final Cylinder body = new Cylinder();

    int momentumX;
    int momentumY;
    int floor;
    int ceiling;

    /** Whether the player, from its present height, can enter the space between two heights. */
    boolean fits(int bottom, int top) {
        return top - bottom >= body.height && top - body.z >= body.height && bottom - body.z <= MAX_STEP;
    }

    /** Whether the box would overlap a square if it were centred on (x, y). Touching is not overlapping. */
    boolean overlaps(int x, int y, int squareX, int squareY, int squareRadius) {
        int reach = squareRadius + body.radius;
        return Math.abs((long) (squareX - x)) < reach && Math.abs((long) (squareY - y)) < reach;
    }
}
