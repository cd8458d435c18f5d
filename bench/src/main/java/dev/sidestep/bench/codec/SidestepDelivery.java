package dev.sidestep.bench.codec;

import dev.sidestep.ecs.internal.Internals;
import dev.sidestep.netcode.internal.codec.Cadence;
import dev.sidestep.netcode.internal.link.PacketScratch;
import dev.sidestep.netcode.internal.poll.WorkerPool;
import dev.sidestep.netcode.internal.server.history.WorldHistory;
import dev.sidestep.netcode.internal.server.snapshot.Replicator;
import dev.sidestep.netcode.internal.support.Counters;
import dev.sidestep.netcode.status.Counter;
import java.util.Arrays;

/**
 * The shipped path at a round trip of 100 ms: history, interest, packets with each owner's exact state, decoding, and
 * acknowledgements.
 */
final class SidestepDelivery implements Delivery {
    private static final long TICK_NS = 16_666_667;

    /** With the two ticks that a client waits before it acknowledges, this makes 100 ms. */
    private static final long UPLINK_NS = 4 * TICK_NS;

    /** Often enough that the link never counts as clean. */
    private static final int TICKS_BETWEEN_LOSSES = 600;

    private final ArenaFilm film;
    private final boolean isClean;
    private final WorldHistory history;
    private final Replicator replicator;
    private final Counters counters = new Counters(null);
    private final Pair[] pairs = new Pair[ArenaFilm.PLAYERS];

    /** @param isClean if not, an acknowledgement is lost now and then, so that baselines are acknowledged ones */
    SidestepDelivery(ArenaFilm film, boolean isClean) {
        this.film = film;
        this.isClean = isClean;
        Cadence cadence = new Cadence(film.game.tickRateHz(), ArenaFilm.TICKS_PER_SNAPSHOT, 0);
        history = new WorldHistory(Internals.of(film.simulation), cadence, film.game.tickRateHz() / 2);
        replicator = new Replicator(history, cadence, 0, new WorkerPool(1));
        PacketScratch scratch = new PacketScratch();
        Arrays.setAll(pairs, i -> new Pair(film.game, replicator, film.players[i], scratch, counters));
    }

    @Override
    public void deliverSnapshots(SplitTimer timer) {
        for (int tick = 0; tick < ArenaFilm.TICKS_PER_SNAPSHOT; tick++) {
            film.showNextTick();
            long nowNs = film.simulation.tick() * TICK_NS;
            timer.start();
            for (Pair pair : pairs) {
                if (!isClean && film.simulation.tick() % TICKS_BETWEEN_LOSSES == 10) {
                    pair.loseUplink();
                }
                pair.receiveOnServer(nowNs - UPLINK_NS, nowNs);
            }
            history.recordTick();
            replicator.serve(nowNs, nowNs);
            timer.endServerTurn();
            for (Pair pair : pairs) {
                pair.receiveOnClient(nowNs);
            }
            timer.endClientTurn();
        }
    }

    @Override
    public int received(int client, int player, int lane) {
        return pairs[client].world.renderState.newestReceived(film.players[player], lane, 0);
    }

    @Override
    public int ticksBehind(int client) {
        Cadence cadence = pairs[client].world.renderState.cadence;
        return (int) (film.simulation.tick() - cadence.tickOf(cadence.snapshotOf(film.simulation.tick())));
    }

    @Override
    public double bitsPerUpdate() {
        return (double) counters.get(Counter.SNAPSHOT_BITS) / counters.get(Counter.ENTITY_UPDATES);
    }
}
