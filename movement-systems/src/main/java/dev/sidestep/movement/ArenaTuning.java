package dev.sidestep.movement;

import dev.sidestep.ecs.Fixed;
import java.util.function.ToDoubleFunction;

/** The arena settings at one tick rate: fixed-point units, shares of one and whole ticks. */
final class ArenaTuning {
    private static final double MICROS_A_SECOND = 1e6;

    final int groundSpeed;
    final int acceleration;
    final int steering;
    final int braking;
    final int stopSpeed;
    final int airAcceleration;
    final int jumpSpeed;
    final int gravity;
    final int terminalSpeed;
    final int stepUp;
    final int stepDown;
    final int dodgeWindowTicks;
    final int dodgeBlockTicks;
    final int dodgeSpeed;
    final int dodgeLift;
    final int dodgeLandingShare;

    ArenaTuning(ArenaSettings settings, int hz) {
        ToDoubleFunction<ArenaSetting> aTick = setting -> settings.get(setting) / hz;
        double thrust = aTick.applyAsDouble(ArenaSetting.ACCELERATION) / hz;
        double friction = aTick.applyAsDouble(ArenaSetting.FRICTION);
        double step = settings.get(ArenaSetting.STEP_HEIGHT);
        groundSpeed = Fixed.of(aTick.applyAsDouble(ArenaSetting.GROUND_SPEED));
        acceleration = Fixed.of(thrust);
        steering = Fixed.of(Math.min(1, friction));
        braking = Fixed.of(Math.max(0, 1 - 2 * friction));
        stopSpeed = Fixed.of(aTick.applyAsDouble(ArenaSetting.STOP_SPEED));
        airAcceleration = Fixed.of(0.75 * settings.get(ArenaSetting.AIR_CONTROL) * thrust);
        jumpSpeed = Fixed.of(aTick.applyAsDouble(ArenaSetting.JUMP_SPEED));
        gravity = Fixed.of(aTick.applyAsDouble(ArenaSetting.GRAVITY) / hz);
        terminalSpeed = Fixed.of(aTick.applyAsDouble(ArenaSetting.TERMINAL_SPEED));
        stepUp = Fixed.of(step);
        stepDown = Fixed.of(1.3 * step);
        dodgeWindowTicks = wholeTicks(settings.get(ArenaSetting.DODGE_WINDOW), hz, 0.5);
        dodgeBlockTicks = dodgeBlockTicks(settings, hz);
        dodgeSpeed = Fixed.of(aTick.applyAsDouble(ArenaSetting.DODGE_SPEED));
        dodgeLift = Fixed.of(aTick.applyAsDouble(ArenaSetting.DODGE_LIFT));
        dodgeLandingShare = Fixed.of(settings.get(ArenaSetting.DODGE_LANDING_SHARE));
    }

    static int dodgeBlockTicks(ArenaSettings settings, int hz) {
        return wholeTicks(settings.get(ArenaSetting.DODGE_BLOCK), hz, 0);
    }

    /** Goes through whole microseconds, because 0.35 is a little less than that as a double. */
    private static int wholeTicks(double seconds, int hz, double roundUpBy) {
        return (int) (Math.rint(seconds * MICROS_A_SECOND) * hz / MICROS_A_SECOND + roundUpBy);
    }
}
