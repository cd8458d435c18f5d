package jetpack;

import dev.sidestep.ecs.Simulation;
import dev.sidestep.movement.level.SpawnPoint;
import dev.sidestep.netcode.Cell;
import dev.sidestep.netcode.CellHandler;
import dev.sidestep.netcode.Connection;
import dev.sidestep.netcode.Server;
import java.util.List;

/** The server's side: a pilot for each player, one NPC, and chat. */
final class Sky implements CellHandler {
    private int pilots;
    private long npc;

    static Server serve(Server.Builder builder) {
        Server server = builder.messages(Shared.MESSAGES).build();
        server.newCell("sky").game(Shared.GAME).handler(new Sky()).open();
        return server;
    }

    @Override
    public void onOpen(Cell cell) {
        npc = spawnPilot(cell);
    }

    @Override
    public void onJoin(Cell cell, Connection member) {
        member.setAvatar(spawnPilot(cell));
    }

    @Override
    public void beforeTick(Cell cell) {
        Simulation simulation = cell.simulation();
        simulation.set(npc, Jetpack.THRUST, simulation.tick() % 120 < 30);
    }

    @Override
    public void onMessage(Cell cell, Connection member, Record message) {
        if (message instanceof Chat chat) {
            cell.broadcast(chat);
        }
    }

    private long spawnPilot(Cell cell) {
        List<SpawnPoint> starts = Shared.LEVEL.spawnPoints();
        return Shared.RULES.spawn(cell.simulation(), starts.get(pilots++ % starts.size()), Jetpack.class);
    }
}
