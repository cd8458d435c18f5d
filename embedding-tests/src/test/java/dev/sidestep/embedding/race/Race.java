package dev.sidestep.embedding.race;

import com.artemis.Aspect;
import dev.sidestep.ecs.Game;
import dev.sidestep.ecs.Phase;
import dev.sidestep.ecs.Rows;
import dev.sidestep.ecs.SimSystem;
import dev.sidestep.embedding.race.Declarations.Finish;
import dev.sidestep.embedding.race.Declarations.Runner;
import dev.sidestep.movement.ArenaRules;
import dev.sidestep.movement.level.Level;
import dev.sidestep.movement.level.Outline;
import dev.sidestep.netcode.MessageTypes;

/**
 * A small game whose server and client each run in a JVM of their own. It uses all that the library reads by
 * reflection. It also runs on the released jars, so it keeps to their API.
 */
final class Race {
    static final Level LEVEL = Level.builder()
            .room(0, 512, Outline.regular(8, 0, 0, 512))
            .spawnPoint(-128, 0, 0)
            .build();
    static final ArenaRules RULES = ArenaRules.builder(LEVEL).build();
    static final Game GAME = Game.builder()
            .module(RULES)
            .components(Runner.class)
            .system(Phase.FORCES, StrideSystem::new)
            .build();
    static final MessageTypes MESSAGES =
            MessageTypes.builder().reliable(Finish.class).build();

    private Race() {}

    private static final class StrideSystem extends SimSystem {
        StrideSystem() {
            super(Aspect.all(Runner.class));
        }

        @Override
        protected void process(Rows rows) {
            for (int i = 0; i < rows.size(); i++) {
                int row = rows.get(i);
                if (is(Runner.RUN, row)) {
                    set(Runner.STRIDES, row, Math.min(Runner.GOAL, get(Runner.STRIDES, row) + 1));
                }
            }
        }
    }
}
