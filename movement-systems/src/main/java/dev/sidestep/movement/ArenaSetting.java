package dev.sidestep.movement;

import java.util.Locale;

/** A constant of the arena rules, in units and seconds. Each is converted once for the game's tick rate. */
public enum ArenaSetting {
    /** Top running speed, in units a second. */
    GROUND_SPEED(400, 0, 5000),
    /** How quickly the keys change the velocity on the ground, in units a second squared. */
    ACCELERATION(2048, 0, 100_000),
    /** The share of the velocity that is steered toward the keys each second. Braking is twice as strong. */
    FRICTION(8, 0, 100),
    /** A braking body that is slower than this stops, in units a second. */
    STOP_SPEED(10, 0, 5000),
    /** How much of {@link #ACCELERATION} the keys ask for in the air. Three quarters of that takes effect. */
    AIR_CONTROL(0.35, 0, 1),
    /** Upward speed at the start of a jump, in units a second. 0 turns jumping off. */
    JUMP_SPEED(325, 0, 5000),
    /** In units a second squared. */
    GRAVITY(950, 0, 100_000),
    /** Top speed in the air, in any direction, in units a second. */
    TERMINAL_SPEED(2500, 1, 5000),
    /** The highest step that a body walks up, in units. It keeps to the ground down steps 1.3 times as high. */
    STEP_HEIGHT(24, 0, 256),
    /** The radius that a spawned body gets, in units. */
    BODY_RADIUS(16, 1, 64),
    /** The height that a spawned body gets, in units. */
    BODY_HEIGHT(56, 1, 256),
    /** The longest time from a key's first press to its second, in seconds. 0 turns dodging off. */
    DODGE_WINDOW(0.25, 0, 1),
    /** How long a body cannot dodge after the tick in which a dodge lands, in seconds. */
    DODGE_BLOCK(0.35, 0, 3),
    /** Speed along a dodge, in units a second. */
    DODGE_SPEED(600, 0, 5000),
    /** Upward speed at the start of a dodge, in units a second. */
    DODGE_LIFT(210, 0, 5000),
    /** The share of its velocity that a body keeps when a dodge lands. */
    DODGE_LANDING_SHARE(0.1, 0, 1);

    private final double defaultValue;
    private final int min;
    private final int max;

    ArenaSetting(double defaultValue, int min, int max) {
        this.defaultValue = defaultValue;
        this.min = min;
        this.max = max;
    }

    /** The value unless it is set. */
    public double defaultValue() {
        return defaultValue;
    }

    double checked(double value) {
        if (!(value >= min && value <= max)) {
            throw new IllegalArgumentException(
                    String.format(Locale.ROOT, "%s must be %d to %d, not %s", this, min, max, value));
        }
        return value;
    }
}
