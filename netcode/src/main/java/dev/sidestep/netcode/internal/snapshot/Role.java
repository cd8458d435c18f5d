package dev.sidestep.netcode.internal.snapshot;

import dev.sidestep.ecs.internal.Audience;

/** What a client does with an entity, which decides how much of its state it gets. */
public enum Role {
    /** Interpolated on the delayed timeline. */
    DRAWN(Audience.EVERYONE),
    /** Run through the systems on the delayed timeline. */
    SIMULATED(Audience.SIMULATORS),
    /** Predicted, though it is not the client's own. */
    PREDICTED(Audience.SIMULATORS),
    /** Spawned by the client's own entity, and predicted. */
    OWNED(Audience.OWNER),
    /** The client's own entity, which takes its input. */
    CONTROLLED(Audience.OWNER);

    /** The most entities that one client predicts. Any more are drawn instead. */
    public static final int MAX_PREDICTED = 256;

    static final int BITS = 3;

    public final Audience circle;

    Role(Audience circle) {
        this.circle = circle;
    }

    public boolean isPredicted() {
        return this != DRAWN && this != SIMULATED;
    }
}
