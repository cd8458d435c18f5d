package dev.sidestep.ecs.internal.schema;

/** Who receives a field or an event. Each audience contains those after it. */
public enum Audience {
    EVERYONE,
    SIMULATORS,
    OWNER,
    NOBODY;

    /** Whether a client belongs to this audience, given the narrowest one that it belongs to. */
    public boolean includes(Audience narrowest) {
        return compareTo(narrowest) <= 0;
    }
}
