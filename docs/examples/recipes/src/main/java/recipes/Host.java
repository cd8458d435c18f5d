package recipes;

import dev.sidestep.ecs.Simulation;
import dev.sidestep.movement.MovementRules;
import dev.sidestep.movement.level.SpawnPoint;
import dev.sidestep.netcode.Cell;
import dev.sidestep.netcode.CellHandler;
import dev.sidestep.netcode.Connection;
import dev.sidestep.netcode.Server;
import dev.sidestep.netcode.recording.Save;
import java.util.ArrayList;
import java.util.List;

/** The camp's server side, which keeps each player's character for their return. */
final class Host implements CellHandler {
    private final MovementRules rules;

    private Host(MovementRules rules) {
        this.rules = rules;
    }

    static Cell open(Server server, MovementRules rules) {
        Cell cell = server.newCell("camp")
                .game(Camp.game(rules))
                .setup(rules.toBytes())
                .handler(new Host(rules))
                .open();
        rules.spawnMovingParts(cell.simulation());
        return cell;
    }

    static Cell resume(Server server, Save save) {
        Cell cell = open(server, MovementRules.fromBytes(save.setup()));
        save.restore(cell);
        return cell;
    }

    @Override
    public void onMessage(Cell cell, Connection member, Record message) {
        if (message instanceof Claim claim && member.avatar() == Simulation.NO_ENTITY) {
            if (cell.members().stream().anyMatch(other -> claim.equals(other.context(Claim.class)))) {
                member.kick("these characters are in play");
                return;
            }
            member.setContext(claim);
            for (int player = 0; player < member.localPlayers(); player++) {
                member.setAvatar(player, characterOf(cell.simulation(), claim.secret(), player));
            }
        }
    }

    /** Takes the characters from a member, since they would be despawned with it. */
    @Override
    public void onLeave(Cell cell, Connection member) {
        member.setContext(null);
        for (int player = 0; player < member.localPlayers(); player++) {
            member.setAvatar(player, Simulation.NO_ENTITY);
        }
    }

    private long characterOf(Simulation world, long secret, int player) {
        List<Long> characters = new ArrayList<>();
        world.forEach(Seat.class, characters::add);
        for (long character : characters) {
            if (world.get(character, Seat.SECRET) == secret && world.get(character, Seat.PLAYER) == player) {
                return character;
            }
        }
        List<SpawnPoint> starts = rules.level().spawnPoints();
        long character = rules.spawn(world, starts.get(characters.size() % starts.size()), Seat.class, Purse.class);
        world.set(character, Seat.SECRET, secret);
        world.set(character, Seat.PLAYER, player);
        return character;
    }
}
