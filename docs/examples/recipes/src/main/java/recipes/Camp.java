package recipes;

import dev.sidestep.ecs.Game;
import dev.sidestep.ecs.Phase;
import dev.sidestep.movement.MovementRules;
import dev.sidestep.netcode.Client;
import dev.sidestep.netcode.MessageTypes;
import dev.sidestep.netcode.transport.Transport;

/** A game whose clients learn the level from the server. */
final class Camp {
    static final MessageTypes MESSAGES =
            MessageTypes.builder().reliable(Claim.class).build();

    private Camp() {}

    static Game game(MovementRules rules) {
        return Game.builder()
                .module(rules)
                .components(Seat.class, Purse.class)
                .system(Phase.REACTION, LiftSystem::new)
                .build();
    }

    static Client.Builder client(Transport link) {
        return Client.builder(link).messages(MESSAGES).gameLoader(cell -> game(MovementRules.fromBytes(cell.setup())));
    }
}
