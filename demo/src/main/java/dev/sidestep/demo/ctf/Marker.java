package dev.sidestep.demo.ctf;

import dev.sidestep.ecs.Field;
import dev.sidestep.ecs.SimComponent;
import dev.sidestep.ecs.Team;

/** A place that a {@link Scout} has pointed out. The entity is {@linkplain Team#SECRET secret}, so only its team has it. */
public final class Marker extends SimComponent {
    /** How long it stays. */
    public static final int SECONDS = 6;

    static final Field TICKS_LEFT = Field.integer("ticksLeft", 0, SECONDS * CaptureTheFlag.MAX_TICK_RATE_HZ)
            .sentToSimulators();
}
