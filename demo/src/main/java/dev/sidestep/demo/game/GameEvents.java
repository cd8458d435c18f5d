package dev.sidestep.demo.game;

import dev.sidestep.ecs.EventType;
import dev.sidestep.ecs.Field;
import dev.sidestep.ecs.LongField;

/** What the weapons report. Places are fixed point. */
public final class GameEvents {
    /** Of {@link #SHOT}: the shooter's eye. */
    public static final Field FROM_X = Field.fixed("fromX");

    /** Of {@link #SHOT}: the shooter's eye. */
    public static final Field FROM_Y = Field.fixed("fromY");

    /** Of {@link #SHOT}: the shooter's eye. */
    public static final Field FROM_Z = Field.fixed("fromZ");

    /** Of {@link #SHOT} and {@link #BURST}: where it ended. */
    public static final Field X = Field.fixed("x");

    /** Of {@link #SHOT} and {@link #BURST}: where it ended. */
    public static final Field Y = Field.fixed("y");

    /** Of {@link #SHOT} and {@link #BURST}: where it ended. */
    public static final Field Z = Field.fixed("z");

    /** Of {@link #BURST} and {@link #KILLED}: the player who fired, who may have left since. */
    public static final LongField SHOOTER = LongField.entity("shooter");

    /** Of {@link #RESPAWNED}: the angle that the player's controls should turn to. */
    public static final Field FACING = Field.angle("facing");

    /** The source fired. The trail runs on to the wall, so a client predicts it exactly, whoever the server finds on it. */
    public static final EventType SHOT = EventType.of("Shot", FROM_X, FROM_Y, FROM_Z, X, Y, Z);

    /** The source, a {@link Projectile}, met something or ran out of time. */
    public static final EventType BURST = EventType.of("Burst", X, Y, Z).with(SHOOTER);

    /** The source died. */
    public static final EventType KILLED = EventType.of("Killed").with(SHOOTER);

    /** The source lives again, somewhere else. */
    public static final EventType RESPAWNED = EventType.of("Respawned", FACING).sentToOwner();

    private GameEvents() {}
}
