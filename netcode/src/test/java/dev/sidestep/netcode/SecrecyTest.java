package dev.sidestep.netcode;

import static dev.sidestep.netcode.Stepper.roundTrip;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sidestep.ecs.EventType;
import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.netcode.Pucks.Pilot;
import dev.sidestep.netcode.Pucks.Puck;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Plays a match twice, once with a secret changed. If a client's payloads are the same, it was told nothing of it. */
class SecrecyTest {
    private static final EventType WHISPER = EventType.of("whisper").sentToOwner();
    private static final EventType NOTE = EventType.of("note").sentToNobody();

    private record Scene(Simulation world, long own, long rival, long far, long hidden) {}

    private static List<String> payloads(RemoteMode mode, Consumer<Scene> meddle) {
        Set<Long> hidden = new HashSet<>();
        Stepper stepper = new Stepper(
                1,
                Pucks.builder().events(WHISPER, NOTE).build(),
                server -> {},
                cell -> cell.interestRadius(500).interestRule(sighting -> !hidden.contains(sighting.entity())));
        Meddler spy = Meddler.joined(
                stepper, client -> client.remoteMode(mode == RemoteMode.PREDICT ? RemoteMode.SIMULATE : mode));
        Player rival = stepper.join(roundTrip(40));
        stepper.cell.setRemoteMode(rival.avatar(), mode);
        Scene scene = new Scene(
                stepper.world(),
                spy.player.avatar(),
                rival.avatar(),
                stepper.spawnPuck(5000, 0),
                stepper.spawnPuck(9, 0));
        stepper.runMillis(500);
        hidden.add(scene.hidden());
        List<String> payloads = new ArrayList<>();
        spy.downward = payload -> {
            payloads.add(HexFormat.of().formatHex(payload));
            return payload;
        };
        for (int i = 0; i < 10; i++) {
            meddle.accept(scene);
            stepper.runMillis(100);
        }
        return payloads;
    }

    private static void stir(Simulation world, long entity) {
        world.set(entity, Puck.Y, world.get(entity, Puck.Y) + Fixed.ONE);
        world.emit(Pucks.BURST, entity);
    }

    @ParameterizedTest
    @EnumSource(RemoteMode.class)
    void noBitDependsOnHiddenEntitiesOrOnWhatIsForAnotherOwnerOrForNobody(RemoteMode mode) {
        List<String> plain = payloads(mode, scene -> {});
        List<String> meddled = payloads(mode, scene -> {
            Simulation world = scene.world();
            stir(world, scene.far());
            stir(world, scene.hidden());
            world.set(scene.rival(), Pilot.AMMO, (int) world.tick());
            world.set(scene.rival(), Pilot.SECRET, world.tick());
            world.set(scene.own(), Pilot.SECRET, world.tick());
            world.emit(WHISPER, scene.rival());
            world.emit(NOTE, scene.own());
        });
        assertThat(meddled).hasSizeGreaterThan(25).isEqualTo(plain);
    }

    @Test
    void whatIsMeantForTheClientDoesShowInThatComparison() {
        RemoteMode mode = RemoteMode.INTERPOLATE;
        assertThat(List.of(
                        payloads(mode, scene -> {}),
                        payloads(mode, scene -> stir(scene.world(), scene.rival())),
                        payloads(mode, scene -> scene.world().set(scene.own(), Pilot.AMMO, 5)),
                        payloads(mode, scene -> scene.world().emit(WHISPER, scene.own()))))
                .doesNotHaveDuplicates();
    }

    @Test
    void anEntityThatChangesHandsTakesItsOwnerOnlyFieldsAlong() {
        Stepper stepper = new Stepper(1);
        Player first = stepper.join(roundTrip(100));
        Player second = stepper.join(roundTrip(100));
        long puck = first.avatar();
        stepper.connectionOf(first).setAvatar(Simulation.NO_ENTITY);
        stepper.connectionOf(second).setAvatar(puck);
        stepper.world().set(puck, Pilot.AMMO, 42);
        stepper.runMillis(1000);

        assertThat(second.client.simulation().get(puck, Pilot.AMMO)).isEqualTo(42);
        assertThat(first.client.simulation().get(puck, Pilot.AMMO)).isEqualTo(1_000_000);
    }
}
