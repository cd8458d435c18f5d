package dev.sidestep.embedding.race;

import dev.sidestep.ecs.Controls;
import dev.sidestep.ecs.RollbackCheck;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.embedding.race.Declarations.Runner;
import dev.sidestep.netcode.Client;
import dev.sidestep.netcode.Server;
import dev.sidestep.netcode.security.ServerKey;
import dev.sidestep.netcode.testing.MemoryNetwork;

/** Enters the library by each way that the arguments name, and prints a line for each: "ok", or what was thrown. */
public final class Entries {
    private Entries() {}

    public static void main(String[] args) {
        for (String entry : args) {
            try {
                enter(entry);
                System.out.println("ok");
            } catch (RuntimeException e) {
                System.out.println(e.getMessage());
            }
        }
    }

    private static void enter(String entry) {
        MemoryNetwork network = new MemoryNetwork(1);
        switch (entry) {
            case "server" -> Server.builder(network.listen()).build().close();
            case "client" ->
                Client.builder(network.connect(network.listen()))
                        .game(Race.GAME)
                        .build()
                        .close();
            case "controls" -> new Controls(Race.GAME).set(Runner.RUN, true);
            case "replay" -> RaceReplay.main(new String[0]);
            case "key" -> ServerKey.generate();
            case "simulation" -> Simulation.create(Race.GAME).step();
            case "rollback-check" ->
                RollbackCheck.builder(Race.GAME)
                        .setUp(simulation -> simulation.spawn(Runner.class))
                        .ticks(5)
                        .run();
            default -> throw new AssertionError(entry);
        }
    }
}
