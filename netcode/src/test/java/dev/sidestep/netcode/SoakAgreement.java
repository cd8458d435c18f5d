package dev.sidestep.netcode;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sidestep.ecs.Field;
import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.ecs.SimulationReader;
import dev.sidestep.ecs.Team;
import dev.sidestep.ecs.internal.Internals;
import dev.sidestep.ecs.internal.schema.Audience;
import dev.sidestep.ecs.internal.schema.FieldSpec;
import dev.sidestep.ecs.internal.schema.Schema;
import dev.sidestep.ecs.internal.storage.Table;
import dev.sidestep.netcode.Pucks.Puck;
import dev.sidestep.netcode.SoakGame.Kit;
import dev.sidestep.netcode.SoakGame.Score;
import dev.sidestep.netcode.internal.server.interest.ViewerChoices;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** What a client of a {@link Soak} must have and must lack once everything is at rest, worked out from the server's state. */
final class SoakAgreement {
    private static final double HYSTERESIS = 1.125;

    private final Client client;
    private final SimulationReader copy;
    private final SimulationReader world;
    private final ViewerChoices choices;
    private final long[] avatars;

    SoakAgreement(Client client, Connection connection) {
        this.client = client;
        copy = client.simulation();
        world = connection.cell().orElseThrow().simulation();
        choices = connection.connection.choices;
        avatars = IntStream.range(0, connection.localPlayers())
                .mapToLong(connection::avatar)
                .toArray();
    }

    void check() {
        for (int player = 0; player < avatars.length; player++) {
            assertThat(client.avatar(player)).isEqualTo(avatars[player]);
            assertThat(copy.get(avatars[player], Kit.LUCK)).isEqualTo(world.get(avatars[player], Kit.LUCK));
        }
        int beats = world.get(Simulation.MATCH, Score.BEATS);
        assertThat(copy.get(Simulation.MATCH, Score.BEATS)).isBetween(beats - 1, beats);
        copy.forEach(
                Puck.class,
                puck -> assertThat(world.exists(puck))
                        .as("%s lives", name(puck))
                        .isTrue());
        world.forEach(Puck.class, puck -> {
            if (copy.exists(puck)) {
                assertThat(isInView(puck, Soak.RADIUS * HYSTERESIS))
                        .as("%s is rightly seen", name(puck))
                        .isTrue();
                checkPublicState(puck);
                checkTeamState(puck);
            } else {
                assertThat(isInView(puck, Soak.RADIUS))
                        .as("%s is missing", name(puck))
                        .isFalse();
            }
        });
    }

    private boolean isInView(long entity, double radius) {
        if (LongStream.of(avatars).anyMatch(avatar -> isOrHangsFrom(avatar, entity))) {
            return true;
        }
        long parent = world.parentOf(entity);
        boolean isKeptSecret = world.has(entity, Team.class) && world.is(entity, Team.SECRET) && !isAlly(entity);
        if (parent != Simulation.NO_ENTITY) {
            return isInView(parent, radius) && !isKeptSecret;
        }
        return owns(entity)
                || (!isKeptSecret && LongStream.of(avatars).anyMatch(avatar -> distance(avatar, entity) <= radius));
    }

    private boolean isOrHangsFrom(long entity, long other) {
        return entity == other || (entity != Simulation.NO_ENTITY && isOrHangsFrom(world.parentOf(entity), other));
    }

    private boolean owns(long entity) {
        return choices.owned.containsLong(entity)
                || LongStream.of(avatars).anyMatch(avatar -> avatar == entity || world.parentOf(avatar) == entity);
    }

    /** Whether the client is entitled to what is for an entity's team. */
    private boolean isAlly(long entity) {
        int team = world.has(entity, Team.class) ? world.get(entity, Team.NUMBER) : 0;
        boolean isOnTeam = choices.team != 0
                ? choices.team == team
                : LongStream.of(avatars).anyMatch(avatar -> world.get(avatar, Team.NUMBER) == team);
        return (team != 0 && isOnTeam) || owns(entity) || choices.revealed.containsLong(entity);
    }

    private void checkTeamState(long puck) {
        if (world.has(puck, Kit.class)) {
            assertThat(copy.get(puck, Kit.PLAN))
                    .as("the plan of %s", name(puck))
                    .isEqualTo(isAlly(puck) ? world.get(puck, Kit.PLAN) : 0);
        }
    }

    private void checkPublicState(long puck) {
        for (Field field : List.of(Puck.X, Puck.Y)) {
            assertThat(client.view().getDouble(puck, field))
                    .as("%s of %s", field, name(puck))
                    .isCloseTo(units(puck, field), within(0.125));
        }
        Table there = Internals.of(world).table();
        Table here = Internals.of(copy).table();
        Schema schema = Internals.of(world).schema();
        int row = there.row(puck);
        assertThat(here.mask(here.row(puck)))
                .as("the components of %s", name(puck))
                .isEqualTo(there.mask(row));
        for (int lane : schema.lanesWhere(field -> field.audience() == Audience.EVERYONE)) {
            FieldSpec field = schema.field(lane);
            if (schema.hasLane(there.mask(row), lane)) {
                assertThat(field.toSample(here.column(lane)[here.row(puck)]))
                        .as("%s of %s", schema.laneName(lane), name(puck))
                        .isEqualTo(field.toSample(there.column(lane)[row]));
            }
        }
    }

    private double distance(long from, long to) {
        return Math.hypot(units(from, Puck.X) - units(to, Puck.X), units(from, Puck.Y) - units(to, Puck.Y));
    }

    private double units(long entity, Field field) {
        return Fixed.toUnits(world.get(entity, field));
    }

    private static String name(long entity) {
        return Simulation.describe(entity);
    }
}
