package dev.sidestep.embedding.race;

import com.artemis.BaseSystem;
import com.artemis.Component;
import com.artemis.ComponentMapper;
import com.artemis.Entity;
import com.artemis.annotations.All;
import com.artemis.systems.EntityProcessingSystem;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.embedding.race.Declarations.Finish;
import dev.sidestep.embedding.race.Declarations.Runner;
import dev.sidestep.movement.component.Input;
import dev.sidestep.netcode.Client;
import dev.sidestep.netcode.ClientListener;
import dev.sidestep.netcode.transport.UdpTransport;

/** Runs the {@link Race} on the server at a port. It prints the server's verdict, or why it was disconnected. */
public final class RaceClient implements ClientListener {
    /** What it prints when input, state and a message have all got through. */
    public static final String FINISHED = "runner 7 took 30 strides and won GOLD in lap 2";

    private final Scoreboard scoreboard = new Scoreboard();
    private String verdict = "";

    private RaceClient() {}

    public static void main(String[] args) throws InterruptedException {
        new RaceClient().run(Integer.parseInt(args[0]));
    }

    private void run(int port) throws InterruptedException {
        try (Client client = Client.builder(UdpTransport.connect("127.0.0.1", port))
                .game(Race.GAME)
                .messages(Race.MESSAGES)
                .listener(this)
                .plugin((unused, world) -> world.with(new BibSystem(), scoreboard))
                .build()) {
            while (client.isOpen() && (verdict.isEmpty() || strides(client) < Runner.GOAL)) {
                client.poll();
                if (client.avatar() != Simulation.NO_ENTITY) {
                    client.controls().set(Input.FORWARD, 1);
                    client.controls().set(Runner.RUN, true);
                    client.simulation().world().process();
                }
                Thread.sleep(4);
            }
            System.out.println(client.whyDisconnected()
                    .map(why -> why.reason().name() + ": " + why.detail())
                    .orElseGet(
                            () -> "runner " + scoreboard.number + " took " + strides(client) + " strides" + verdict));
        }
    }

    private static int strides(Client client) {
        return client.simulation().get(client.avatar(), Runner.STRIDES);
    }

    @Override
    public void onMessage(Client client, Record message) {
        if (message instanceof Finish finish) {
            verdict = " and won " + finish.medal() + " in lap "
                    + finish.laps().get(1).number();
        }
    }

    public static final class Bib extends Component {
        int number;
    }

    /** A plain Artemis system, with an annotated aspect, an injected mapper and an overridden callback. */
    @All(Runner.class)
    public static final class BibSystem extends EntityProcessingSystem {
        private ComponentMapper<Bib> bibs;
        private int lastNumber;

        @Override
        public void inserted(Entity runner) {
            bibs.create(runner).number = 7;
        }

        @Override
        protected void process(Entity runner) {
            lastNumber = bibs.get(runner).number;
        }
    }

    /** A plain Artemis system into which another is injected. */
    private static final class Scoreboard extends BaseSystem {
        private BibSystem bibSystem;
        private int number;

        @Override
        protected void processSystem() {
            number = bibSystem.lastNumber;
        }
    }
}
