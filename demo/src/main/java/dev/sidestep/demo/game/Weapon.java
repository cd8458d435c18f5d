package dev.sidestep.demo.game;

import dev.sidestep.ecs.Field;
import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.SimComponent;

/** A player's gun. Its two ways to fire share one cooldown. */
public final class Weapon extends SimComponent {
    /** The wait after a {@link #FIRE}. */
    public static final int FIRE_COOLDOWN_MILLIS = 800;

    /** The wait after a {@link #LAUNCH}. */
    public static final int LAUNCH_COOLDOWN_MILLIS = 600;

    /** While it is held, the gun fires a hitscan {@link GameEvents#SHOT} whenever it is ready. */
    public static final Field FIRE = Field.button("fire");

    /** While it is held, the gun launches a {@link Projectile} whenever it is ready. */
    public static final Field LAUNCH = Field.button("launch");

    /** Ticks until the gun is ready. */
    public static final Field COOLDOWN =
            Field.integer("cooldown", 0, Instagib.MAX_TICK_RATE_HZ).sentToSimulators();

    /** How far above the feet shots start and the camera belongs, as a share of the body's height. */
    public static final double EYE_SHARE = 0.875;

    static int eyeZ(int feetZ, int bodyHeight) {
        return Fixed.saturate(feetZ + (long) (bodyHeight * EYE_SHARE));
    }
}
