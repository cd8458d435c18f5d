package dev.sidestep.bench.codec;

import dev.sidestep.bench.Allocation;
import dev.sidestep.ecs.Field;
import dev.sidestep.ecs.internal.Internals;

/** One codec playing the Arena, measured a stretch at a time so that several can take turns. */
public final class CodecRun {
    private static final int CHECK_EVERY_SNAPSHOTS = 300;
    private static final int UPDATES_PER_SNAPSHOT = ArenaFilm.PLAYERS * (ArenaFilm.PLAYERS - 1);
    private static final int STRETCH_SNAPSHOTS = 150;

    /** Who encodes. */
    public enum Codec {
        /** On a clean link. */
        SIDESTEP,
        /** On a link that has lost a packet lately, so that baselines are a round trip old. */
        SIDESTEP_ACKNOWLEDGED,
        /** Kryo's own field serializer, which like Sidestep needs no code from the game. */
        KRYO,
        KRYO_BY_HAND
    }

    /** The nanoseconds to encode one player's state for one other player, and to decode it there. */
    public record Stretch(double serverNs, double clientNs, long allocatedBytes) {}

    private final Codec codec;
    private final ArenaFilm film = new ArenaFilm();
    private final Delivery delivery;
    private final Allocation allocation = new Allocation();

    /** Plays the film once, and checks that clients decode the quantised state. */
    public CodecRun(Codec codec) {
        this.codec = codec;
        delivery = switch (codec) {
            case SIDESTEP, SIDESTEP_ACKNOWLEDGED -> new SidestepDelivery(film, codec == Codec.SIDESTEP);
            case KRYO, KRYO_BY_HAND -> new KryoDelivery(film, codec == Codec.KRYO_BY_HAND);
        };
        SplitTimer unused = new SplitTimer();
        for (int snapshot = 1; snapshot < ArenaFilm.TICKS / ArenaFilm.TICKS_PER_SNAPSHOT; snapshot++) {
            delivery.deliverSnapshots(unused);
            if (snapshot % CHECK_EVERY_SNAPSHOTS == 0) {
                KryoDelivery.FIELDS.forEach(this::check);
            }
        }
    }

    private void check(Field field) {
        int lane = Internals.of(film.game).lane(Internals.of(field));
        for (int player = 0; player < ArenaFilm.PLAYERS; player++) {
            int client = (player + 1) % ArenaFilm.PLAYERS;
            int sent = Internals.of(field).quantise(film.valueBefore(delivery.ticksBehind(client), lane, player));
            if (delivery.received(client, player, lane) != sent) {
                throw new IllegalStateException(codec + " decodes a wrong " + field + " for player " + player);
            }
        }
    }

    /** Plays five seconds. */
    public Stretch next() {
        // This one finds the caches full of another codec's data.
        delivery.deliverSnapshots(new SplitTimer());
        SplitTimer timer = new SplitTimer();
        allocation.reset();
        allocation.begin();
        for (int snapshot = 0; snapshot < STRETCH_SNAPSHOTS; snapshot++) {
            delivery.deliverSnapshots(timer);
        }
        allocation.end();
        double updates = (double) STRETCH_SNAPSHOTS * UPDATES_PER_SNAPSHOT;
        return new Stretch(timer.serverNs / updates, timer.clientNs / updates, allocation.allocatedBytes);
    }

    /** The size of an update so far. */
    public double bitsPerUpdate() {
        return delivery.bitsPerUpdate();
    }
}
