package dev.sidestep.ecs;

/** The parts of a tick, in order. Within a phase, systems run in the order they were added. A later release may add phases, anywhere in the order. */
public enum Phase {
    /** Turns this tick's input into intent. */
    INPUT,
    /** Changes velocities: walking, gravity, a dodge, a jetpack. */
    FORCES,
    /** Moves bodies, and resolves what they hit. */
    MOTION,
    /** Acts on where everything ended up: weapons, pickups, goals. */
    REACTION
}
