package dev.sidestep.ecs;

import dev.sidestep.ecs.internal.schema.TeamLanes;

/**
 * Puts an entity on a team, whose clients alone are sent its fields and events that are {@linkplain Field#sentToTeam for the
 * team}. A game that wants this registers the component. A client is on its avatar's team, unless the server gives it
 * another. What an entity spawns is on
 * its team, unless it has this component itself. The entity's owner is always sent all that its team is.
 */
public final class Team extends SimComponent {
    /** From 1 to 255. At 0, as at first, the entity is on no team. Everyone who sees the entity is sent it. */
    public static final Field NUMBER = new Field(TeamLanes.NUMBER);

    /**
     * A flag that hides the whole entity and its events from every client that is not on the team, but for its owner and those
     * whose avatars are attached to it.
     */
    public static final Field SECRET = new Field(TeamLanes.SECRET);

    /** Artemis makes the instances. */
    public Team() {}
}
