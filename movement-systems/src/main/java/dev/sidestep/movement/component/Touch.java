package dev.sidestep.movement.component;

import dev.sidestep.ecs.Field;
import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.LongField;
import dev.sidestep.ecs.SimComponent;
import dev.sidestep.movement.internal.Limits;
import dev.sidestep.movement.internal.PrivateFields;

/**
 * What a body touched in its last move. A body has it in a level with meshes, volumes or moving parts, and in no other. Systems
 * read it; the arena rules write it.
 */
public final class Touch extends SimComponent {
    /** The value of {@link #VOLUME} outside them all. */
    public static final int NO_VOLUME = -1;

    /** The moving part or the body that it stands on. It is none on the level itself, and in the air. */
    public static final LongField GROUND = LongField.entity("ground").sentToSimulators();

    /** The eastward part of the ground's unit normal. In the air and in a level of sectors, the normal is straight up. */
    public static final Field NORMAL_X = normal("normalX");

    /** The northward part. */
    public static final Field NORMAL_Y = normal("normalY");

    /** The upward part. */
    public static final Field NORMAL_Z = normal("normalZ").startingAt(Fixed.ONE);

    /** The number in {@code Level.volumes} of the volume that it is in or passed through. Of several, the smallest counts. */
    public static final Field VOLUME = Field.integer("volume", NO_VOLUME, Limits.MAX_VOLUMES - 1)
            .startingAt(NO_VOLUME)
            .sentToSimulators();

    /** The moving part that pushed it when it had nowhere to go, or that has engulfed it since, or none. */
    public static final LongField CRUSHER = LongField.entity("crusher").sentToSimulators();

    static final Field RIDES = PrivateFields.TOUCH_RIDES;
    static final Field ENGULFED = PrivateFields.TOUCH_ENGULFED;

    /** Artemis makes the instances. */
    public Touch() {}

    private static Field normal(String name) {
        return Field.fixed(name, -1, 1).blended(false).sentToSimulators();
    }
}
