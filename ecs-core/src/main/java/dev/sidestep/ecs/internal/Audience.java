package dev.sidestep.ecs.internal;

/** Who is told of a field or an event, from the widest circle to the narrowest. */
public enum Audience {
    EVERYONE,
    SIMULATORS,
    OWNER,
    NOBODY;

    /** Whether a client whose closest circle is {@code circle} belongs to this audience. */
    public boolean includes(Audience circle) {
        return compareTo(circle) <= 0;
    }
}
