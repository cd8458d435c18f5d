package dev.sidestep.ecs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.artemis.Aspect;
import dev.sidestep.ecs.Rockets.Empty;
import dev.sidestep.ecs.Rockets.Launcher;
import dev.sidestep.ecs.Rockets.Rocket;
import java.util.List;
import java.util.function.ObjIntConsumer;
import org.junit.jupiter.api.Test;

class SystemFailureTest {
    private static Simulation withLaunchers(int count, ObjIntConsumer<SimSystem> action) {
        Simulation simulation = Simulation.create(Scripted.game(action).build());
        for (int i = 0; i < count; i++) {
            simulation.spawn(Launcher.class);
        }
        return simulation;
    }

    @Test
    void aValueOutOfRangeNamesTheSystemTheTickTheEntityAndTheLine() {
        Simulation simulation = withLaunchers(3, (system, row) -> system.set(Launcher.AMMO, row, 100 + row));

        assertThatThrownBy(simulation::step)
                .isInstanceOf(IllegalStateException.class)
                .hasMessageMatching("Scripted failed at tick 1 on entity 1v1: Launcher.ammo cannot be 101: "
                        + "its declared range is 0 to 100 \\(at Scripted.java:\\d+\\)")
                .cause()
                .hasStackTraceContaining("SystemFailureTest");
    }

    @Test
    void anyOtherFailureIsKeptAndNamesTheEntityOnlyIfThatIsCertain() {
        RuntimeException bug = new ArithmeticException("/ by zero");
        ObjIntConsumer<SimSystem> fail = (system, row) -> {
            throw bug;
        };

        assertThatThrownBy(withLaunchers(1, fail)::step)
                .hasMessageStartingWith(
                        "Scripted failed at tick 1 on entity 0v1: java.lang.ArithmeticException: / by zero")
                .cause()
                .isSameAs(bug);
        assertThatThrownBy(withLaunchers(2, fail)::step).hasMessageStartingWith("Scripted failed at tick 1: java.lang");
    }

    private static final class Unwelcoming extends SimSystem {
        Unwelcoming() {
            super(Aspect.all(Empty.class));
        }

        @Override
        protected void entered(int row) {
            throw new IllegalStateException("full");
        }

        @Override
        protected void process(Rows rows) {}
    }

    @Test
    void aFailureInAHookIsNamedToo() {
        Simulation simulation = Simulation.create(
                Rockets.builder().system(Phase.MOTION, Unwelcoming::new).build());
        simulation.spawn(Launcher.class);
        simulation.spawn(Empty.class);

        assertThatThrownBy(simulation::step).hasMessageStartingWith("Unwelcoming failed at tick 0 on entity 1v1:");
    }

    @Test
    void everyUseOfNoRowSaysWhatToCheck() {
        List<ObjIntConsumer<SimSystem>> uses = List.of(
                (system, row) -> system.get(Launcher.AMMO, row),
                (system, row) -> system.get(Rocket.SHOOTER, row),
                (system, row) -> system.is(Launcher.FIRE, row),
                (system, row) -> system.set(Launcher.AMMO, row, 1),
                (system, row) -> system.set(Rocket.SHOOTER, row, 1),
                (system, row) -> system.add(Empty.class, row),
                (system, row) -> system.remove(Empty.class, row),
                (system, row) -> system.emit(Rockets.BURST, row),
                SimSystem::entity,
                SimSystem::spawn,
                SimSystem::despawn,
                SimSystem::markTeleported);
        for (ObjIntConsumer<SimSystem> use : uses) {
            Simulation simulation = withLaunchers(1, (system, row) -> {
                assertThat(system.has(Launcher.class, SimSystem.NO_ROW)).isFalse();
                use.accept(system, system.row(Simulation.NO_ENTITY));
            });
            assertThatThrownBy(simulation::step)
                    .hasMessageContaining("gone or not in view: check what row gives for NO_ROW");
        }
    }

    @Test
    void whatArtemisOffersBehindPredictionsBackIsRefused() {
        Scripted system = withLaunchers(1, (self, row) -> {}).system(Scripted.class);

        assertThatThrownBy(() -> system.setEnabled(false))
                .hasMessageStartingWith("Scripted cannot be switched on or off");
        assertThatThrownBy(system::getEntityIds).hasMessageContaining("use the rows given to process, or rowsWith");
    }
}
