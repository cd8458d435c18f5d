package dev.sidestep.movement.internal.arena;

import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.Trig;
import dev.sidestep.movement.internal.controller.WalkTuning;

/** The arena settings at one tick rate: fixed-point units, shares of one and whole ticks. */
public final class ArenaTuning {
    private static final double MICROS_PER_SECOND = 1e6;

    /** A ramp that was modelled at just the limit is walkable, however its corners were rounded. */
    private static final double SLOPE_TOLERANCE_DEGREES = 0.05;

    final int groundSpeed;
    final int acceleration;
    final int steering;
    final int braking;
    final int stopSpeed;
    final int airAcceleration;
    final int jumpSpeed;
    final int gravity;
    final int terminalSpeed;

    final int dodgeWindowTicks;
    final int dodgeBlockTicks;
    final int dodgeSpeed;
    final int dodgeLift;
    final int dodgeLandingShare;

    /** In fixed point, or 0 if the axes are keys. */
    final int analogueRange;

    final WalkTuning walk;

    ArenaTuning(ArenaSettings settings, int hz) {
        double thrust = settings.acceleration() / hz / hz;
        double friction = settings.friction() / hz;
        double step = settings.stepHeight();
        groundSpeed = Fixed.of(settings.groundSpeed() / hz);
        acceleration = Fixed.of(thrust);
        steering = Fixed.of(Math.min(1, friction));
        braking = Fixed.of(Math.max(0, 1 - 2 * friction));
        stopSpeed = Fixed.of(settings.stopSpeed() / hz);
        airAcceleration = Fixed.of(0.75 * settings.airControl() * thrust);
        jumpSpeed = Fixed.of(settings.jumpSpeed() / hz);
        gravity = Fixed.of(settings.gravity() / hz / hz);
        terminalSpeed = Fixed.of(settings.terminalSpeed() / hz);

        dodgeWindowTicks = wholeTicks(settings.dodgeWindow(), hz, 0.5);
        dodgeBlockTicks = dodgeBlockTicks(settings, hz);
        dodgeSpeed = Fixed.of(settings.dodgeSpeed() / hz);
        dodgeLift = Fixed.of(settings.dodgeLift() / hz);
        dodgeLandingShare = Fixed.of(settings.dodgeLandingShare());
        analogueRange = Fixed.of(settings.analogueRange());
        double minWalkNormalZ = Trig.cos((settings.slopeLimit() + SLOPE_TOLERANCE_DEGREES) * (Math.PI / 180));
        walk = new WalkTuning(Fixed.of(step), Fixed.of(1.3 * step), acceleration, minWalkNormalZ);
    }

    public static int dodgeBlockTicks(ArenaSettings settings, int hz) {
        return wholeTicks(settings.dodgeBlock(), hz, 0);
    }

    /** Goes through whole microseconds, because 0.35 is a little less than that as a double. */
    private static int wholeTicks(double seconds, int hz, double roundUpBy) {
        return (int) (Math.rint(seconds * MICROS_PER_SECOND) * hz / MICROS_PER_SECOND + roundUpBy);
    }
}
