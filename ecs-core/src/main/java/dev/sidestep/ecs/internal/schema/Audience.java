package dev.sidestep.ecs.internal.schema;

/**
 * Who receives a field or an event. Each constant holds a bit for every right that a client needs to belong to it: as a simulator,
 * a team-mate or the owner. A client is described by the narrowest audience that it belongs to, which has all of its rights.
 */
public enum Audience {
    EVERYONE(0b0000),
    SIMULATORS(0b0001),
    TEAM(0b0010),
    /** A team-mate that also simulates the entity. It only describes a client: no field is declared with it. */
    SIMULATING_TEAM(0b0011),
    OWNER(0b0111),
    NOBODY(0b1111);

    private final int rights;

    Audience(int rights) {
        this.rights = rights;
    }

    /** Whether a client belongs to this audience, given the narrowest one that it belongs to. */
    public boolean includes(Audience narrowest) {
        return (rights & ~narrowest.rights) == 0;
    }

    /** Whether such a client runs the systems of an entity that it does not own. */
    public boolean simulatesWithoutOwning() {
        return this == SIMULATORS || this == SIMULATING_TEAM;
    }
}
