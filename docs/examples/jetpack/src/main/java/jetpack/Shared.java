package jetpack;

import dev.sidestep.ecs.Game;
import dev.sidestep.movement.ArenaRules;
import dev.sidestep.movement.level.Level;
import dev.sidestep.movement.level.Outline;
import dev.sidestep.netcode.MessageTypes;

/** What the server and its clients agree on. */
final class Shared {
    static final Level LEVEL = Level.builder()
            .room(0, 1024, Outline.regular(8, 0, 0, 1024))
            .spawnPoint(0, 600, 0)
            .spawnPoint(-400, -300, 0)
            .spawnPoint(400, -300, 0)
            .build();
    static final ArenaRules RULES = ArenaRules.builder(LEVEL).build();
    static final Game GAME =
            Game.builder().module(RULES).module(Jetpack::install).build();
    static final MessageTypes MESSAGES =
            MessageTypes.builder().reliable(Chat.class).build();

    private Shared() {}
}
