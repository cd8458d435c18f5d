package dev.sidestep.embedding.race;

import dev.sidestep.embedding.race.Declarations.Finish;
import dev.sidestep.embedding.race.Declarations.Lap;
import dev.sidestep.embedding.race.Declarations.Medal;
import dev.sidestep.embedding.race.Declarations.Runner;
import dev.sidestep.movement.component.Movement;
import dev.sidestep.netcode.Cell;
import dev.sidestep.netcode.CellHandler;
import dev.sidestep.netcode.Connection;
import dev.sidestep.netcode.Server;
import dev.sidestep.netcode.ServerHost;
import dev.sidestep.netcode.recording.Recorder;
import dev.sidestep.netcode.transport.UdpTransport;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Prints its port, and serves and records the {@link Race} until its standard input ends. */
public final class RaceServer implements CellHandler {
    static final Path RECORDING = Path.of("race.sidestep");

    private long runner;
    private boolean finished = true;

    private RaceServer() {}

    public static void main(String[] args) throws IOException {
        UdpTransport socket = UdpTransport.listen("127.0.0.1", 0);
        Server server = Server.builder(socket).messages(Race.MESSAGES).build();
        Cell cell =
                server.newCell("race").game(Race.GAME).handler(new RaceServer()).open();
        try (Recorder recorder = Recorder.builder(RECORDING).overwrite(true).start(cell);
                ServerHost host = ServerHost.start(server)) {
            System.out.println(socket.localAddress().getPort());
            System.in.readAllBytes();
        }
    }

    @Override
    public void onJoin(Cell cell, Connection member) {
        runner = Race.RULES.spawn(cell.simulation(), Race.LEVEL.spawnPoints().get(0), Runner.class);
        member.setAvatar(runner);
        finished = false;
    }

    @Override
    public void afterTick(Cell cell) {
        if (!finished
                && cell.simulation().get(runner, Runner.STRIDES) == Runner.GOAL
                && cell.simulation().get(runner, Movement.X) > 0) {
            finished = true;
            cell.broadcast(new Finish(Medal.GOLD, List.of(new Lap(1), new Lap(2)), List.of()));
        }
    }
}
