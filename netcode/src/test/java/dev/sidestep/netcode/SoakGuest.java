package dev.sidestep.netcode;

import static dev.sidestep.netcode.Stepper.roundTrip;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sidestep.ecs.Field;
import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.SimulationReader;
import dev.sidestep.ecs.internal.schema.EntityIds;
import dev.sidestep.netcode.Pucks.Pilot;
import dev.sidestep.netcode.Pucks.Puck;
import dev.sidestep.netcode.status.Counter;
import dev.sidestep.netcode.testing.SyncAudit;
import dev.sidestep.netcode.transport.LinkConditions;
import dev.sidestep.netcode.transport.OneWay;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** One client of a {@link Soak}, and what must hold for it. */
final class SoakGuest {
    final Player player;

    /** The entities that exist, going by the notifications alone. */
    private final Set<Long> known = new HashSet<>();

    private int visit;
    private int notesSent;
    private int notesBack;

    SoakGuest(Player player) {
        this.player = player;
    }

    void sendNote(int paddingLength) {
        player.client.send(new Soak.Note(player.client.cellName().orElse(""), notesSent++, "x".repeat(paddingLength)));
    }

    void mend(LinkConditions conditions) {
        player.link.set(conditions);
        OneWay.incoming(player.link).release();
        OneWay.outgoing(player.link).release();
    }

    void rest() {
        mend(roundTrip(60));
        player.eachTick = controls ->
                List.of(Pilot.PUSH_X, Pilot.PUSH_Y, Pilot.HOP, Pilot.FIRE).forEach(input -> controls.set(input, 0));
    }

    /** Takes in what the client was told in the last step. */
    void follow(Map<String, SyncAudit> audits) {
        boolean hasMoved = player.visits != visit;
        if (hasMoved) {
            visit = player.visits;
            known.clear();
            notesSent = 0;
            notesBack = 0;
            if (player.client.hasSimulation()) {
                audits.get(player.client.cellName().orElse("")).watch(player.client);
            }
        } else {
            for (Record message : player.messages) {
                assertThat(((Soak.Note) message).cell())
                        .isEqualTo(player.client.cellName().orElse(""));
                assertThat(((Soak.Note) message).number()).as("the next note").isEqualTo(notesBack++);
            }
        }
        for (Player.Told told : player.told) {
            switch (told.what()) {
                case "spawn", "enter" ->
                    assertThat(known.add(told.entity())).as("%s is news", told).isTrue();
                case "despawn", "leave" ->
                    assertThat(known.remove(told.entity()))
                            .as("%s is news", told)
                            .isTrue();
                default -> {}
            }
        }
        player.messages.clear();
        player.told.clear();
        player.corrections.clear();
    }

    void check() {
        Client client = player.client;
        assertThat(player.disconnectedFor).as(player.disconnectDetail).isNull();
        assertThat(client.count(Counter.REJECTED_PACKETS))
                .as("rejected by the client")
                .isZero();
        if (client.hasSimulation()) {
            SimulationReader copy = client.simulation();
            assertThat(pucksOf(copy)).as("the entities that were announced").isEqualTo(known);
            copy.forEach(
                    Pilot.class,
                    pilot -> assertThat(copy.get(pilot, Pilot.SECRET)).isZero());
        }
    }

    void checkAgreesWith(Connection connection) {
        assertThat(player.client.cellName().orElse(""))
                .isEqualTo(connection.cell().orElseThrow().name());
        assertThat(notesBack).as("notes that came back").isEqualTo(notesSent);
        assertThat(player.avatar()).isEqualTo(connection.avatar());
        if (!player.client.hasSimulation()) {
            return;
        }
        SimulationReader world = connection.cell().orElseThrow().simulation();
        assertThat(pucksOf(world)).as("the server's entities").containsAll(known);
        for (long puck : pucksOf(world)) {
            double distance = Math.hypot(
                    units(world, puck, Puck.X) - units(world, player.avatar(), Puck.X),
                    units(world, puck, Puck.Y) - units(world, player.avatar(), Puck.Y));
            if (known.contains(puck)) {
                assertThat(distance).as("the distance of what is seen").isLessThanOrEqualTo(Soak.RADIUS * 1.125);
                checkState(world, puck);
            } else {
                assertThat(distance).as("the distance of what is not seen").isGreaterThan(Soak.RADIUS);
            }
        }
    }

    private void checkState(SimulationReader world, long puck) {
        SimulationReader copy = player.client.simulation();
        for (Field field : List.of(Puck.X, Puck.Y)) {
            assertThat(player.client.view().getDouble(puck, field))
                    .as("%s of %s", field, EntityIds.describe(puck))
                    .isCloseTo(units(world, puck, field), within(0.125));
        }
        assertThat(copy.has(puck, Soak.Mark.class)).isEqualTo(world.has(puck, Soak.Mark.class));
        if (world.has(puck, Soak.Mark.class)) {
            assertThat(copy.get(puck, Soak.Mark.VALUE)).isEqualTo(world.get(puck, Soak.Mark.VALUE));
        }
    }

    private static double units(SimulationReader world, long entity, Field field) {
        return Fixed.toUnits(world.get(entity, field));
    }

    private static Set<Long> pucksOf(SimulationReader simulation) {
        Set<Long> pucks = new HashSet<>();
        simulation.forEach(Puck.class, pucks::add);
        return pucks;
    }
}
