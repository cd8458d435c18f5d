package dev.sidestep.movement.internal.doom;

import static dev.sidestep.movement.internal.doom.map.DoomMath.cos;
import static dev.sidestep.movement.internal.doom.map.DoomMath.direction;
import static dev.sidestep.movement.internal.doom.map.DoomMath.mul;
import static dev.sidestep.movement.internal.doom.map.DoomMath.sin;

import dev.sidestep.ecs.Angle;
import dev.sidestep.ecs.Fixed;
import dev.sidestep.movement.internal.doom.map.DoomLine;
import dev.sidestep.movement.internal.doom.map.DoomMap;
import dev.sidestep.movement.internal.doom.map.DoomMath;

/** What a blocked player does: approach the wall, turn the momentum along it, and failing that try each axis alone. */
final class WallSlider {
    private static final int ROUNDS = 2;

    /** The fraction of the momentum by which the approach stops short of the wall. */
    private static final int CLEARANCE = Fixed.ONE / 32;

    private final Player player;
    private final Stepper stepper;
    private final WallFinder walls;
    private final DoomSettings settings;

    WallSlider(DoomMap map, Player player, Stepper stepper, DoomSettings settings) {
        this.player = player;
        this.stepper = stepper;
        walls = new WallFinder(map, player);
        this.settings = settings;
    }

    /** Slides by the player's whole momentum, whatever the length of the step that was blocked. */
    void slide() {
        for (int round = 0; round < ROUNDS; round++) {
            DoomLine wall = walls.find();
            if (wall == null || !approach(walls.fraction() - CLEARANCE)) {
                break;
            }
            int rest = Fixed.ONE - walls.fraction();
            if (rest == 0) {
                return;
            }
            project(mul(player.momentumX, rest), mul(player.momentumY, rest), wall);
            if (stepper.tryStep(player.momentumX, player.momentumY)) {
                return;
            }
        }
        fallBack();
    }

    /** Slides by half the momentum, for one half of a split move. */
    void slideHalf() {
        player.momentumX /= 2;
        player.momentumY /= 2;
        slide();
        player.momentumX *= 2;
        player.momentumY *= 2;
    }

    private boolean approach(int fraction) {
        return fraction <= 0 || stepper.tryStep(mul(player.momentumX, fraction), mul(player.momentumY, fraction));
    }

    private void project(int x, int y, DoomLine wall) {
        if (wall.dx() == 0 || wall.dy() == 0) {
            player.momentumX = wall.dx() == 0 ? 0 : x;
            player.momentumY = wall.dx() == 0 ? y : 0;
            return;
        }
        int along = direction(wall.dx(), wall.dy()) + (wall.hasBehind(player.body.x, player.body.y) ? Angle.HALF : 0);
        int incidence = direction(x, y) - along;
        if (settings.reversedProjection() && Integer.compareUnsigned(incidence, Angle.HALF) > 0) {
            incidence += Angle.HALF;
        }
        int speed =
                mul(settings.overlongProjection() ? DoomMath.roughLength(x, y) : Fixed.length(x, y), cos(incidence));
        player.momentumX = mul(speed, cos(along));
        player.momentumY = mul(speed, sin(along));
    }

    private void fallBack() {
        if (settings.fallbackKeepsMomentum()) {
            // With no momentum along y the first attempt succeeds on the spot, and the player does not move at all.
            if (!stepper.tryStep(0, player.momentumY)) {
                stepper.tryStep(player.momentumX, 0);
            }
        } else if (player.momentumY != 0 && stepper.tryStep(0, player.momentumY)) {
            player.momentumX = 0;
        } else {
            player.momentumX = stepper.tryStep(player.momentumX, 0) ? player.momentumX : 0;
            player.momentumY = 0;
        }
    }
}
