package dev.sidestep.ecs;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.artemis.Aspect;
import org.junit.jupiter.api.Test;

public class HiddenStateTest {
    public static final class Lamp extends SimComponent {
        static final Field SWITCH = Field.button("switch");
        static final Field PRESSES = Field.integer("presses", 0, 99);
        static final Field WEAR = Field.integer("wear", 0, 99).sentToNobody();
    }

    static final class PressSystem extends SimSystem {
        private boolean wasHeld;

        PressSystem() {
            super(Aspect.all(Lamp.class));
        }

        @Override
        protected void process(Rows rows) {
            int row = rows.get(0);
            if (is(Lamp.SWITCH, row) && !wasHeld) {
                set(Lamp.PRESSES, row, get(Lamp.PRESSES, row) + 1);
            }
            wasHeld = is(Lamp.SWITCH, row);
        }
    }

    @Test
    void aFieldThatIsNotSentIsNotBlamedForIt() {
        Game game = Game.builder()
                .components(Lamp.class)
                .system(Phase.REACTION, PressSystem::new)
                .build();
        RollbackCheck.Builder check = RollbackCheck.builder(game)
                .setUp(world -> world.spawn(Lamp.class))
                .eachTick(world -> world.forEach(Lamp.class, lamp -> world.set(lamp, Lamp.SWITCH, world.tick() >= 20)));

        assertThatThrownBy(check::run).hasMessageContaining("PressSystem remembers something outside its components");
    }
}
