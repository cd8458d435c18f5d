package dev.sidestep.ecs;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.artemis.Aspect;
import dev.sidestep.ecs.Rockets.Launcher;
import org.junit.jupiter.api.Test;

class RollbackCheckTest {
    private static void script(Simulation simulation) {
        if (simulation.tick() % 7 == 0) {
            simulation.set(simulation.spawn(Launcher.class), Launcher.FIRE, 1);
        }
    }

    /** Counts in a Java field, as UT99's dodge timer lives outside what a correction restores. */
    abstract static class CountingSystem extends SimSystem {
        private int ticksSeen;

        CountingSystem() {
            super(Aspect.all(Launcher.class));
        }

        abstract void everyThirdTick(int row);

        @Override
        protected void process(Rows rows) {
            if (++ticksSeen % 3 == 0) {
                everyThirdTick(rows.get(0));
            }
        }
    }

    @Test
    void aGameThatKeepsEverythingInColumnsPasses() {
        assertThatCode(() -> RollbackCheck.verify(Rockets.builder().build(), 150, RollbackCheckTest::script))
                .doesNotThrowAnyException();
    }

    @Test
    void stateOutsideAColumnIsNamedByTheFirstFieldItChanges() {
        Game game = Rockets.builder()
                .system(Phase.REACTION, () -> new CountingSystem() {
                    @Override
                    void everyThirdTick(int row) {
                        set(Launcher.AMMO, row, 100);
                    }
                })
                .build();

        assertThatThrownBy(() -> RollbackCheck.verify(game, 20, RollbackCheckTest::script))
                .hasMessageStartingWith("Replaying tick 2, Launcher.ammo of entity 0v1 is 100 instead of 98.");
    }

    @Test
    void stateThatOnlyShowsInEventsIsFoundToo() {
        Game game = Rockets.builder()
                .system(Phase.REACTION, () -> new CountingSystem() {
                    @Override
                    void everyThirdTick(int row) {
                        emit(Rockets.BURST, row);
                    }
                })
                .build();

        assertThatThrownBy(() -> RollbackCheck.verify(game, 20, RollbackCheckTest::script))
                .hasMessageStartingWith("Replaying tick 2, the events are [burst");
    }
}
