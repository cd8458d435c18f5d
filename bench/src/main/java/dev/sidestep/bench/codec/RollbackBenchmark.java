package dev.sidestep.bench.codec;

import dev.sidestep.bench.Allocation;
import dev.sidestep.bench.Crowd;
import dev.sidestep.demo.world.Bot;
import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.Game;
import dev.sidestep.ecs.Phase;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.ecs.internal.Internals;
import dev.sidestep.movement.ArenaRules;
import dev.sidestep.movement.MovementRules;
import dev.sidestep.movement.component.Movement;
import dev.sidestep.movement.level.SpawnPoint;
import dev.sidestep.netcode.internal.client.prediction.Prediction;
import dev.sidestep.netcode.internal.codec.Cadence;
import dev.sidestep.netcode.internal.codec.CommandCodec;
import dev.sidestep.netcode.internal.codec.Role;
import dev.sidestep.netcode.internal.link.PacketScratch;
import dev.sidestep.netcode.internal.poll.WorkerPool;
import dev.sidestep.netcode.internal.server.history.WorldHistory;
import dev.sidestep.netcode.internal.server.snapshot.Replicator;
import dev.sidestep.netcode.internal.support.Counters;
import dev.sidestep.netcode.status.Counter;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.LongConsumer;
import java.util.stream.LongStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/**
 * Nanoseconds for a client to roll its own entity back 12 ticks and replay them, amid a Crowd. A server would never tell a
 * client of 10,000 bodies, so the others are put into the client's simulation directly. Several clients at different
 * places take turns, so that the figure is not that of one spot.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 8, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(1)
public class RollbackBenchmark {
    private static final int ROLLBACK_TICKS = 12;
    private static final int CLIENTS_A_SIDE = 4;
    private static final long TICK_NS = 16_666_667;

    /** How many bodies the client's world holds: the square of an even number. */
    @Param({"100", "10000"})
    public int bodies;

    /** How many entities the client predicts: its own, and props that lie spread among the bodies. */
    @Param({"1", "200"})
    public int predicted = 1;

    /** Whether each predicted body also looks for those around it in every tick. */
    @Param("false")
    public boolean queries;

    private final List<Pair> clients = new ArrayList<>();
    private int[] idle = {};
    private int next;

    /** Brings each client to 12 ticks past its newest snapshot. */
    @Setup
    public void predict() {
        Crowd crowd = new Crowd(bodies);
        MovementRules rules = ArenaRules.builder(crowd.level()).build();
        Game.Builder builder = Game.builder().module(rules);
        Game game = (queries ? builder.system(Phase.REACTION, LookoutSystem::new) : builder).build();
        idle = new int[new CommandCodec(Internals.of(game), 1).length()];
        List<SpawnPoint> starts = crowd.starts(Crowd.Order.BY_PLACE);
        int side = (int) Math.sqrt(bodies);
        for (int i = 0; i < CLIENTS_A_SIDE * CLIENTS_A_SIDE; i++) {
            int corner = (side - CLIENTS_A_SIDE) / 2;
            int place = (corner + i / CLIENTS_A_SIDE) * side + corner + i % CLIENTS_A_SIDE;
            clients.add(client(game, rules, starts, place, new Bot(i, game.tickRateHz())));
        }
    }

    private Pair client(Game game, MovementRules rules, List<SpawnPoint> starts, int place, Bot bot) {
        Simulation server = Simulation.create(game);
        long avatar = rules.spawn(server, starts.get(place));
        Cadence cadence = new Cadence(game.tickRateHz(), 1, 0);
        WorldHistory history = new WorldHistory(Internals.of(server), cadence, 0);
        for (int prop = 1; prop < predicted; prop++) {
            long id = server.spawn(Movement.class);
            server.set(id, Movement.X, Fixed.of(64 * (prop % 16)));
            server.set(id, Movement.Y, Fixed.of(64 * (prop / 16)));
            history.entityAt(Internals.of(server).table().row(id)).ownPinnedRole = Role.PREDICTED;
        }
        Replicator replicator = new Replicator(history, cadence, 0, new WorkerPool(1));
        Counters counters = new Counters(null);
        Pair pair = new Pair(game, replicator, avatar, new PacketScratch(), counters);
        pair.choices.bytesPerSecond = Integer.MAX_VALUE;
        // The first ids that the client's own simulation hands out would be the server's.
        LongStream.generate(pair.simulation::spawn)
                .limit(predicted)
                .boxed()
                .toList()
                .forEach(pair.simulation::despawn);
        for (int other = 0; other < starts.size(); other++) {
            if (other != place) {
                long body = rules.spawn(pair.simulation, starts.get(other));
                pair.world.renderState.played.adopt(
                        Internals.of(pair.simulation).table().row(body));
            }
        }
        LongConsumer serveTick = atNs -> {
            server.step();
            history.recordTick();
            replicator.serve(atNs, atNs);
            pair.receiveOnClient(atNs);
            pair.world.advance(atNs);
        };
        long nowNs = 0;
        while (pair.simulation.entityCount() < starts.size() - 1 + predicted) {
            bot.tick((field, value) -> server.set(avatar, field, value));
            serveTick.accept(nowNs);
            nowNs += 2 * TICK_NS;
            pair.receiveOnClient(nowNs);
            pair.receiveOnServer(nowNs, nowNs);
        }
        // A client leaps to its first tick. Only those after it have commands and logged neighbours to replay.
        long firstTick = pair.simulation.tick();
        while (pair.simulation.tick() < firstTick + ROLLBACK_TICKS) {
            bot.tick(pair.world.players.controls(0)::set);
            nowNs += TICK_NS / 2;
            pair.world.advance(nowNs);
        }
        while (server.tick() < pair.simulation.tick() - ROLLBACK_TICKS) {
            serveTick.accept(nowNs);
        }

        long hash = pair.world.prediction.hash();
        long replayedTicks = counters.get(Counter.REPLAYED_TICKS);
        rollBack(pair);
        if (pair.world.prediction.hash() != hash
                || counters.get(Counter.REPLAYED_TICKS) != replayedTicks + ROLLBACK_TICKS) {
            throw new IllegalStateException("the rollback is not of " + ROLLBACK_TICKS + " ticks to the same state");
        }
        return pair;
    }

    private static void rollBack(Pair client) {
        Prediction prediction = client.world.prediction;
        prediction.reconcile(client.world.snapshots, true);
        // A client hands these to its listeners in every poll.
        prediction.emitted.clear();
    }

    /** Has one client predict a tick, which includes the search for the neighbours that a replay will need. */
    @Benchmark
    public void predictTick(Allocation allocation) {
        allocation.begin();
        next = (next + 1) % clients.size();
        Pair client = clients.get(next);
        Prediction prediction = client.world.prediction;
        prediction.inputs.put(client.simulation.tick() + 1, idle);
        prediction.tick();
        prediction.emitted.clear();
        allocation.end();
    }

    /** Rolls one client back. */
    @Benchmark
    public void rollBack(Allocation allocation) {
        allocation.begin();
        next = (next + 1) % clients.size();
        rollBack(clients.get(next));
        allocation.end();
    }
}
