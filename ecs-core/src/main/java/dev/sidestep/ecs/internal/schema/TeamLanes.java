package dev.sidestep.ecs.internal.schema;

/** Where a game keeps the fields of its teams, and which components have fields for a team. */
public final class TeamLanes {
    public static final int MAX_NUMBER = 255;
    public static final FieldSpec NUMBER = FieldSpec.of("number", FieldSpec.Kind.INTEGER, 0, MAX_NUMBER);
    public static final FieldSpec SECRET = FieldSpec.of("secret", FieldSpec.Kind.INTEGER, 0, 1);

    /** The component's bit, or 0. */
    public final long mask;

    public final int number;
    public final int isSecret;

    /** The components that have a field for the team. */
    public final long withTeamFields;

    TeamLanes(Schema schema) {
        boolean isDeclared = schema.has(NUMBER);
        number = isDeclared ? schema.lane(NUMBER) : Schema.NO_LANE;
        isSecret = isDeclared ? schema.lane(SECRET) : Schema.NO_LANE;
        mask = isDeclared ? 1L << schema.componentOf(number) : 0;
        int[] teamLanes = schema.lanesWhere(field -> field.audience() == Audience.TEAM);
        withTeamFields = schema.componentsOf(teamLanes);
        if (!isDeclared
                && (teamLanes.length > 0
                        || schema.events().stream().anyMatch(event -> event.audience() == Audience.TEAM))) {
            throw new IllegalArgumentException(
                    "a field or an event is sent to a team, but Team is not a component of this game:"
                            + " register it with Game.Builder.components");
        }
    }
}
