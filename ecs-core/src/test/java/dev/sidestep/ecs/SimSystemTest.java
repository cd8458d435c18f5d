package dev.sidestep.ecs;

import static org.assertj.core.api.Assertions.assertThat;

import com.artemis.Aspect;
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
}
