package dev.sidestep.netcode;

import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.Game;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.netcode.Pucks.Pilot;
import dev.sidestep.netcode.Pucks.Puck;
import dev.sidestep.netcode.internal.transport.MemoryTransport;
import dev.sidestep.netcode.internal.transport.SeededNetwork;
import dev.sidestep.netcode.testing.SyncAudit;
import dev.sidestep.netcode.transport.LinkConditioner;
import dev.sidestep.netcode.transport.LinkConditions;
import dev.sidestep.netcode.transport.Transport;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** A server with one cell and any number of clients, stepped on simulated time over seeded links. */
final class Stepper {
    static final long STEP_NS = 2_000_000;

    /** Gives each member a puck. */
    static class PuckHandler implements CellHandler {
        @Override
        public void onJoin(Cell cell, Connection member) {
            member.setAvatar(cell.simulation().spawn(Puck.class, Pilot.class));
        }
    }

    final Game game;
    final Server server;
    final Cell cell;
    final SyncAudit audit;
    final List<Player> players = new ArrayList<>();
    long nowNs;
    boolean serverIsFrozen;

    private final long seed;
    private final SeededNetwork network;
    private final MemoryTransport serverEnd;

    Stepper(long seed) {
        this(seed, Pucks.builder().build(), server -> {}, cell -> {});
    }

    Stepper(long seed, Game game, Consumer<Server.Builder> serverOptions, Consumer<Cell.Builder> cellOptions) {
        this.seed = seed;
        this.game = game;
        network = new SeededNetwork(seed);
        serverEnd = network.listen();
        Server.Builder serverBuilder = Server.builder(serverEnd);
        serverOptions.accept(serverBuilder);
        if (serverBuilder.listener == null) {
            serverBuilder.listener(new ServerListener() {
                @Override
                public void onCellFailure(Cell failed, Throwable failure) {
                    throw new AssertionError("seed " + seed + ": " + failed + " failed", failure);
                }
            });
        }
        server = serverBuilder.build();
        Cell.Builder cellBuilder = server.newCell("rink").game(game);
        cellOptions.accept(cellBuilder);
        if (cellBuilder.handler == null) {
            cellBuilder.handler(new PuckHandler());
        }
        cell = cellBuilder.open();
        audit = new SyncAudit(cell);
    }

    static LinkConditions roundTrip(int millis) {
        return LinkConditions.PERFECT.withRoundTrip(Duration.ofMillis(millis));
    }

    Simulation world() {
        return cell.simulation();
    }

    /** Spawns a puck that nobody steers, at rest. */
    long spawnPuck(double xUnits, double yUnits) {
        long puck = world().spawn(Puck.class);
        world().set(puck, Puck.X, Fixed.of(xUnits));
        world().set(puck, Puck.Y, Fixed.of(yUnits));
        return puck;
    }

    /** Adds a client, which starts to connect with the next step. */
    Player connect(LinkConditions conditions, Consumer<Client.Builder> options) {
        return connect(conditions, end -> end, options);
    }

    /** The same, with something of the test's own between the network and the link's conditions. */
    Player connect(LinkConditions conditions, UnaryOperator<Transport> route, Consumer<Client.Builder> options) {
        Player player = new Player();
        player.end = network.connect(serverEnd);
        player.link = new LinkConditioner(route.apply(player.end), conditions, seed * 1000 + players.size());
        Client.Builder builder = Client.builder(player.link).game(game);
        options.accept(builder);
        if (builder.listener == null) {
            builder.listener(player);
        }
        player.client = builder.build();
        player.nextFrameNs = nowNs;
        audit.watch(player.client);
        players.add(player);
        return player;
    }

    /** Adds a client, and runs until it has its entity. */
    Player join(LinkConditions conditions, Consumer<Client.Builder> options) {
        Player player = connect(conditions, options);
        runUntil(() -> player.avatar() != Simulation.NO_ENTITY);
        return player;
    }

    Player join(LinkConditions conditions) {
        return join(conditions, client -> {});
    }

    /** A link to the server with no client on it. */
    LinkConditioner dial(LinkConditions conditions) {
        return new LinkConditioner(network.connect(serverEnd), conditions, seed);
    }

    Connection connectionOf(Player player) {
        return server.connections().stream()
                .filter(connection -> connection.clientId() == player.client.clientId())
                .findFirst()
                .orElseThrow();
    }

    void runMillis(long millis) {
        for (long endNs = nowNs + millis * 1_000_000; nowNs < endNs; ) {
            step();
        }
    }

    void runUntil(BooleanSupplier done) {
        for (long endNs = nowNs + 30_000_000_000L; !done.getAsBoolean(); step()) {
            if (nowNs > endNs) {
                throw new AssertionError("seed " + seed + ": not done after 30 simulated seconds");
            }
        }
    }

    /** A client is frozen by moving its next frame into the future. Its link keeps running meanwhile. */
    void step() {
        nowNs += STEP_NS;
        for (int i = 0; i < players.size(); i++) {
            Player player = players.get(i);
            long localNs = (long) (nowNs * player.clockRate);
            if (nowNs >= player.nextFrameNs) {
                player.nextFrameNs = Math.max(player.nextFrameNs + player.frameNs, nowNs + 1);
                player.client.poll(localNs);
                player.afterFrame.run();
            }
            player.link.flush(localNs);
        }
        if (!serverIsFrozen) {
            server.poll(nowNs);
        }
    }
}
