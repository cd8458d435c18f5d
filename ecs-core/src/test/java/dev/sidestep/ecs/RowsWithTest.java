package dev.sidestep.ecs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sidestep.ecs.Rockets.Empty;
import dev.sidestep.ecs.Rockets.Launcher;
import dev.sidestep.ecs.Rockets.Rocket;
import dev.sidestep.ecs.internal.Internals;
import dev.sidestep.ecs.internal.engine.Engine;
import dev.sidestep.ecs.internal.storage.RowList;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class RowsWithTest {
    private final List<Long> seen = new ArrayList<>();

    private void list(SimSystem system, Class<? extends SimComponent> component) {
        Rows rows = system.rowsWith(component);
        seen.clear();
        for (int i = 0; i < rows.size(); i++) {
            seen.add(system.entity(rows.get(i)));
        }
    }

    private static List<Long> all(Simulation simulation, Class<? extends SimComponent> component) {
        List<Long> entities = new ArrayList<>();
        simulation.forEach(component, entities::add);
        return entities;
    }

    @Test
    void itListsInIdOrderThroughSpawnsEditsAndRollbacks() {
        Simulation simulation = Simulation.create(
                Scripted.game((system, row) -> list(system, Rocket.class)).build());
        simulation.spawn(Launcher.class);
        SavedState saved = simulation.save();
        Random random = new Random(1);
        int longest = 0;
        for (int tick = 0; tick < 2000; tick++) {
            List<Long> launchers = all(simulation, Launcher.class);
            long any = launchers.get(random.nextInt(launchers.size()));
            switch (random.nextInt(12)) {
                case 0 -> simulation.save(saved);
                case 1 -> simulation.restore(saved);
                case 2 -> simulation.despawn(launchers.size() > 1 ? any : Simulation.NO_ENTITY);
                case 3 -> simulation.remove(any, Rocket.class);
                case 4 -> simulation.add(any, Rocket.class);
                case 5 -> simulation.spawn(Launcher.class);
                default -> simulation.set(any, Launcher.FIRE, random.nextBoolean());
            }
            simulation.spawn(Launcher.class, Rocket.class);
            simulation.step();
            assertThat(seen).isSorted().isEqualTo(all(simulation, Rocket.class));
            longest = Math.max(longest, seen.size());
        }
        assertThat(longest).isGreaterThan(10);
    }

    @Test
    void aPredictedTickListsTheEntitiesThatItDoesNotSimulate() {
        Simulation simulation = Simulation.create(
                Scripted.game((system, row) -> list(system, Rocket.class)).build());
        long remote = simulation.spawn(Rocket.class);
        long own = simulation.spawn(Launcher.class);
        simulation.set(own, Launcher.FIRE, true);
        Engine engine = Internals.of(simulation);
        RowList predicted = new RowList(engine.table());
        predicted.insert(engine.table().row(own));

        engine.stepPredicted(predicted);

        assertThat(seen).hasSize(2).startsWith(remote).isEqualTo(all(simulation, Rocket.class));
        assertThat(simulation.get(remote, Rocket.X)).isZero();
    }

    @Test
    void evenTheFirstCallGivesTheListAsTheSystemsTurnBegan() {
        Simulation simulation = Simulation.create(Scripted.game((system, row) -> {
                    system.add(Empty.class, row);
                    list(system, Empty.class);
                })
                .build());
        long launcher = simulation.spawn(Launcher.class);

        simulation.step();
        assertThat(seen).isEmpty();
        simulation.step();
        assertThat(seen).containsExactly(launcher);
    }

    @Test
    void readingPastTheEndIsRefused() {
        Simulation simulation = Simulation.create(
                Scripted.game((system, row) -> system.rowsWith(Rocket.class).get(0))
                        .build());
        simulation.spawn(Launcher.class);

        assertThatThrownBy(simulation::step).hasCauseInstanceOf(IndexOutOfBoundsException.class);
    }
}
