package dev.sidestep.demo.sync;

import dev.sidestep.ecs.Angle;
import dev.sidestep.ecs.Event;
import dev.sidestep.ecs.EventType;
import dev.sidestep.ecs.Field;
import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.Game;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.movement.ArenaRules;
import dev.sidestep.movement.MovementRules;
import dev.sidestep.movement.component.MovementEvents;
import dev.sidestep.movement.level.Level;
import dev.sidestep.movement.level.Outline;
import dev.sidestep.movement.level.SpawnPoint;
import dev.sidestep.netcode.Cell;
import dev.sidestep.netcode.CellHandler;
import dev.sidestep.netcode.Client;
import dev.sidestep.netcode.ClientListener;
import dev.sidestep.netcode.Connection;
import dev.sidestep.netcode.Correction;
import dev.sidestep.netcode.Server;
import dev.sidestep.netcode.testing.MemoryNetwork;
import dev.sidestep.netcode.transport.LinkConditioner;
import dev.sidestep.netcode.transport.LinkConditions;
import dev.sidestep.netcode.transport.Transport;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** A server with the arena rules in an empty room, and clients that face each other, on simulated time. */
final class Duel {
    private static final long STEP_NS = 1_000_000;

    /** A client, and all that its game was told. */
    static final class Fighter implements ClientListener {
        final List<EventType> heard = new ArrayList<>();
        final List<Double> correctionUnits = new ArrayList<>();
        int withdrawnEvents;
        Client client;
        LinkConditioner link;
        long frameNs = 1_000_000_000L / 120;
        Runnable afterTick = () -> {};
        private long nextFrameNs;

        int predicted(Field field) {
            return client.simulation().get(client.avatar(), field);
        }

        long timesHeard(EventType type) {
            return heard.stream().filter(type::equals).count();
        }

        @Override
        public void onEvent(Client client, Event event) {
            for (EventType type : List.of(MovementEvents.JUMPED, MovementEvents.DODGED, MovementEvents.LANDED)) {
                if (event.is(type) && event.source() == client.avatar()) {
                    heard.add(type);
                }
            }
        }

        @Override
        public void onEventWithdrawn(Client client, Event event) {
            withdrawnEvents++;
        }

        @Override
        public void afterTick(Client unused) {
            afterTick.run();
        }

        @Override
        public void onCorrection(Client unused, Correction correction) {
            correctionUnits.add(correction.distanceUnits());
        }
    }

    final Simulation world;

    private final long seed;
    private final Game game;
    private final MemoryNetwork network;
    private final Transport serverEnd;
    private final Server server;
    private final List<Fighter> fighters = new ArrayList<>();
    private long nowNs;

    Duel(long seed) {
        this.seed = seed;
        Level room = Level.builder()
                .room(0, 256, Outline.rectangle(-4000, -4000, 4000, 4000))
                .build();
        MovementRules rules = ArenaRules.builder(room).contact(true).build();
        game = Game.builder().module(rules).build();
        network = new MemoryNetwork(seed);
        serverEnd = network.listen();
        server = Server.builder(serverEnd).build();
        CellHandler handler = new CellHandler() {
            @Override
            public void onJoin(Cell cell, Connection member) {
                boolean isFirst = cell.members().size() == 1;
                SpawnPoint point = SpawnPoint.ofFixed(Fixed.of(isFirst ? -200 : 200), 0, isFirst ? 0 : Angle.HALF);
                member.setAvatar(rules.spawn(cell.simulation(), point));
            }
        };
        world = server.newCell("duel").game(game).handler(handler).open().simulation();
    }

    static LinkConditions roundTrip(int millis) {
        return LinkConditions.PERFECT.withRoundTrip(Duration.ofMillis(millis));
    }

    /** Adds a client, and runs until its timelines have settled. */
    Fighter join(LinkConditions conditions, Consumer<Client.Builder> options) {
        Fighter fighter = new Fighter();
        fighter.link = new LinkConditioner(network.connect(serverEnd), conditions, 2 * seed + fighters.size());
        Client.Builder builder = Client.builder(fighter.link).game(game).listener(fighter);
        options.accept(builder);
        fighter.client = builder.build();
        fighter.nextFrameNs = nowNs;
        fighters.add(fighter);
        runMillis(4000);
        return fighter;
    }

    void runMillis(int millis) {
        for (int step = 0; step < millis; step++) {
            nowNs += STEP_NS;
            for (Fighter fighter : fighters) {
                if (nowNs >= fighter.nextFrameNs) {
                    fighter.nextFrameNs += fighter.frameNs;
                    fighter.client.poll(nowNs);
                }
                fighter.link.flush(nowNs);
            }
            server.poll(nowNs);
        }
    }

    /** Holds a key for 2 ms. */
    void tap(Fighter fighter, Field key) {
        fighter.client.controls().set(key, 1);
        runMillis(2);
        fighter.client.controls().set(key, 0);
    }
}
