package dev.sidestep.bench.codec;

import dev.sidestep.bench.Allocation;
import dev.sidestep.bench.Crowd;
import dev.sidestep.demo.world.Bot;
import dev.sidestep.ecs.Game;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.ecs.internal.Internals;
import dev.sidestep.movement.ArenaRules;
import dev.sidestep.movement.MovementRules;
import dev.sidestep.movement.level.SpawnPoint;
import dev.sidestep.netcode.internal.link.PacketScratch;
import dev.sidestep.netcode.internal.link.Tally;
import dev.sidestep.netcode.internal.server.Crew;
import dev.sidestep.netcode.internal.server.Replicator;
import dev.sidestep.netcode.internal.server.WorldHistory;
import dev.sidestep.netcode.internal.snapshot.Cadence;
import dev.sidestep.netcode.status.Counter;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.LongConsumer;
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

    private final List<Pair> clients = new ArrayList<>();
    private int next;

    /** Brings each client to 12 ticks past its newest snapshot. */
    @Setup
    public void predict() {
        Crowd crowd = new Crowd(bodies);
        MovementRules rules = ArenaRules.builder(crowd.level()).build();
        Game game = Game.builder().module(rules).build();
        List<SpawnPoint> starts = crowd.starts(Crowd.Order.BY_PLACE);
        int side = (int) Math.sqrt(bodies);
        for (int i = 0; i < CLIENTS_A_SIDE * CLIENTS_A_SIDE; i++) {
            int corner = (side - CLIENTS_A_SIDE) / 2;
            int place = (corner + i / CLIENTS_A_SIDE) * side + corner + i % CLIENTS_A_SIDE;
            clients.add(client(game, rules, starts, place, new Bot(i, game.tickRateHz())));
        }
    }

    private static Pair client(Game game, MovementRules rules, List<SpawnPoint> starts, int place, Bot bot) {
        Simulation server = Simulation.create(game);
        long avatar = rules.spawn(server, starts.get(place));
        Cadence cadence = new Cadence(game.tickRateHz(), 1, 0);
        WorldHistory history = new WorldHistory(Internals.of(server), cadence);
        Replicator replicator = new Replicator(history, 0, new Crew(1));
        Tally tally = new Tally(null);
        Pair pair = new Pair(game, cadence, avatar, new PacketScratch(), tally);
        // The first id that the client's own simulation hands out would be the avatar's.
        pair.simulation.despawn(pair.simulation.spawn());
        for (int other = 0; other < starts.size(); other++) {
            if (other != place) {
                rules.spawn(pair.simulation, starts.get(other));
            }
        }
        LongConsumer serveTick = atNs -> {
            server.step();
            history.recordTick();
            replicator.serve(List.of(pair.viewer), atNs, atNs);
            history.endFrame();
            pair.world.advance(atNs);
        };
        long nowNs = 0;
        while (pair.world.avatar() == Simulation.NO_ENTITY) {
            bot.tick((field, value) -> server.set(avatar, field, value));
            serveTick.accept(nowNs);
            nowNs += 2 * TICK_NS;
            pair.acknowledge(nowNs);
        }
        // A client leaps to its first tick. Only those after it have commands and logged neighbours to replay.
        long firstTick = pair.simulation.tick();
        while (pair.simulation.tick() < firstTick + ROLLBACK_TICKS) {
            bot.tick(pair.controls::set);
            nowNs += TICK_NS / 2;
            pair.world.advance(nowNs);
        }
        while (server.tick() < pair.simulation.tick() - ROLLBACK_TICKS) {
            serveTick.accept(nowNs);
        }
        long hash = pair.world.predictedHash();
        long replayedTicks = tally.own(Counter.REPLAYED_TICKS);
        pair.world.rollBack();
        if (pair.world.predictedHash() != hash || tally.own(Counter.REPLAYED_TICKS) != replayedTicks + ROLLBACK_TICKS) {
            throw new IllegalStateException("the rollback is not of " + ROLLBACK_TICKS + " ticks to the same state");
        }
        return pair;
    }

    /** Rolls one client back. */
    @Benchmark
    public void rollBack(Allocation allocation) {
        allocation.begin();
        next = (next + 1) % clients.size();
        clients.get(next).world.rollBack();
        allocation.end();
    }
}
