package dev.sidestep.bench.codec;

import dev.sidestep.bench.Allocation;
import dev.sidestep.ecs.Field;
import dev.sidestep.ecs.internal.Internals;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** Nanoseconds to encode and decode one player's state for one other player, on the Arena workload. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(1)
@SuppressWarnings("NullAway.Init") // JMH calls the set-up first.
public class SnapshotBenchmark {
    private static final int CHECK_EVERY_FRAMES = 300;

    /** Who encodes. */
    public enum Codec {
        SIDESTEP,
        /** Kryo's own field serializer, which like Sidestep needs no code from the game. */
        KRYO,
        KRYO_BY_HAND
    }

    /** Who encodes. */
    @Param
    public Codec codec = Codec.SIDESTEP;

    private ArenaFilm film;
    private Delivery delivery;

    /** Plays the film once, and checks that clients decode the quantised state. */
    @Setup
    public void connect() {
        film = new ArenaFilm();
        delivery = codec == Codec.SIDESTEP
                ? new SidestepDelivery(film)
                : new KryoDelivery(film, codec == Codec.KRYO_BY_HAND);
        for (int frame = 1; frame < ArenaFilm.FRAMES; frame++) {
            deliverFrame();
            if (frame % CHECK_EVERY_FRAMES == 0) {
                KryoDelivery.FIELDS.forEach(this::check);
            }
        }
    }

    private void check(Field field) {
        int lane = Internals.of(film.game).lane(Internals.of(field));
        for (int player = 0; player < ArenaFilm.PLAYERS; player++) {
            int sent = Internals.of(field).quantise(film.simulation.get(film.players[player], field));
            if (delivery.received((player + 1) % ArenaFilm.PLAYERS, player, lane) != sent) {
                throw new IllegalStateException(codec + " decodes a wrong " + field + " for player " + player);
            }
        }
    }

    /** Delivers one frame to all clients. */
    @Benchmark
    @OperationsPerInvocation(ArenaFilm.PLAYERS * (ArenaFilm.PLAYERS - 1))
    public void frame(Allocation allocation) {
        allocation.begin();
        deliverFrame();
        allocation.end();
    }

    void deliverFrame() {
        film.showNextFrame();
        delivery.deliverFrame();
    }

    /** The size of an update over one showing of the film. */
    public static double bitsPerUpdate(Codec codec) {
        SnapshotBenchmark benchmark = new SnapshotBenchmark();
        benchmark.codec = codec;
        benchmark.connect();
        return benchmark.delivery.bitsPerUpdate();
    }
}
