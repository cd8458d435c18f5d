package dev.sidestep.ecs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.artemis.Aspect;
import dev.sidestep.ecs.Rockets.Launcher;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class SimSystemTest {
    public static final class Age extends SimComponent {
        public static final Field TICKS = Field.integer("ticks", 0, 1000);
    }

    private static final class Ageing extends SimSystem {
        final List<String> calls = new ArrayList<>();
        private int[] ticks = {};

        Ageing() {
            super(Aspect.all(Age.class));
        }

        @Override
        protected void findColumns() {
            ticks = column(Age.TICKS);
        }

        @Override
        protected void entered(int row) {
            ticks[row] = 100;
        }

        @Override
        protected void begin() {
            calls.add("begin");
        }

        @Override
        protected void process(Rows rows) {
            calls.add("process");
            for (int i = 0; i < rows.size(); i++) {
                ticks[rows.get(i)]++;
            }
        }

        @Override
        protected void end() {
            calls.add("end");
        }
    }

    private final Simulation simulation = Simulation.create(Game.builder()
            .components(Age.class)
            .system(Phase.MOTION, Ageing::new)
            .build());

    @Test
    void keptColumnsFollowTheWorldAsItGrows() {
        long first = simulation.spawn(Age.class);
        simulation.step();
        long last = first;
        for (int i = 0; i < 5000; i++) {
            last = simulation.spawn(Age.class);
        }
        simulation.step();

        assertThat(simulation.get(first, Age.TICKS)).isEqualTo(102);
        assertThat(simulation.get(last, Age.TICKS)).isEqualTo(101);
    }

    @Test
    void aSystemRunsBetweenItsArtemisHooksInATickAndNeverInAFrame() {
        simulation.world().process();
        simulation.step();

        assertThat(simulation.system(Ageing.class).calls).containsExactly("begin", "process", "end");
    }

    @Test
    void secondsAndUnitsAreConvertedAtTheGamesTickRate() {
        SimSystem system = Simulation.create(
                        Scripted.game((self, row) -> {}).tickRateHz(20).build())
                .system(Scripted.class);

        assertThat(system.ticks(0.35)).isEqualTo(7);
        assertThat(system.ticks(0.01)).isZero();
        assertThat(system.perTick(-50)).isEqualTo(Fixed.of(-2.5));
        assertThat(system.perTickSquared(1000)).isEqualTo(Fixed.of(2.5));
        assertThatThrownBy(() -> system.ticks(-1)).hasMessage("-1.0 s is not a time that ticks can count");
        assertThatThrownBy(() -> system.ticks(Double.NaN)).hasMessageStartingWith("NaN s is not");
    }

    @Test
    void aSystemAndItsEventsTreatFlagsAsBooleans() {
        Field held = Field.flag("held");
        EventType looked = EventType.of("looked", held);
        Simulation flagged = Simulation.create(Scripted.game((system, row) -> {
                    system.emit(looked, row).set(held, system.is(Launcher.FIRE, row));
                    system.set(Launcher.FIRE, row, !system.is(Launcher.FIRE, row));
                })
                .events(looked, EventType.of("arrived"))
                .build());
        List<String> events = new ArrayList<>();
        flagged.addEventListener(event -> events.add(event.type() + " " + event.is(held)));
        flagged.spawn(Launcher.class);
        flagged.step();
        flagged.step();

        assertThat(events).containsExactly("looked false", "looked true");
    }
}
