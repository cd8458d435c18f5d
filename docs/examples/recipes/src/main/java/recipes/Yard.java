package recipes;

import dev.sidestep.ecs.Attachment;
import dev.sidestep.ecs.Game;
import dev.sidestep.ecs.Phase;
import dev.sidestep.ecs.SimComponent;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.movement.ArenaRules;
import dev.sidestep.movement.component.Dodge;
import dev.sidestep.movement.component.Movement;
import dev.sidestep.movement.level.Level;
import dev.sidestep.movement.level.Outline;
import dev.sidestep.movement.level.SpawnPoint;
import dev.sidestep.netcode.Cell;
import dev.sidestep.netcode.Server;

/** The game, and how a server fills it. */
final class Yard {
    static final ArenaRules RULES = ArenaRules.builder(Level.builder()
                    .room(0, 256, Outline.rectangle(-4000, -1000, 4000, 1000))
                    .build())
            .build();

    static final Game GAME = Game.builder()
            .module(RULES)
            .components(Coin.class, Purse.class)
            .components(Attachment.class, Flag.class, Hands.class, Cart.class, Driver.class)
            .events(Purse.TOOK_COIN)
            .system(Phase.REACTION, CoinSystem::new)
            .system(Phase.REACTION, FlagSystem::new)
            .system(Phase.REACTION, CartSystem::new)
            .build();

    private Yard() {}

    static Cell open(Server server) {
        return server.newCell("yard").game(GAME).predictionRadius(200).open();
    }

    static long spawnPlayer(Simulation simulation, SpawnPoint point) {
        return RULES.spawn(simulation, point, Purse.class, Hands.class, Driver.class);
    }

    /** A coin or a flag has a place and no body. A point that was given no height has the lowest int. */
    static long spawnItem(Simulation simulation, Class<? extends SimComponent> kind, SpawnPoint point) {
        long item = simulation.spawn(kind, Movement.class);
        simulation.set(item, Movement.X, point.x());
        simulation.set(item, Movement.Y, point.y());
        simulation.set(item, Movement.Z, point.z() == Integer.MIN_VALUE ? 0 : point.z());
        return item;
    }

    static long spawnCart(Simulation simulation, SpawnPoint point) {
        long cart = RULES.spawn(simulation, point, Cart.class);
        simulation.remove(cart, Dodge.class);
        return cart;
    }
}
