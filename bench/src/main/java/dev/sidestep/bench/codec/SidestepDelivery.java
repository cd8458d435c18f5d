package dev.sidestep.bench.codec;

import dev.sidestep.ecs.internal.Internals;
import dev.sidestep.netcode.internal.link.PacketScratch;
import dev.sidestep.netcode.internal.link.Tally;
import dev.sidestep.netcode.internal.server.Crew;
import dev.sidestep.netcode.internal.server.Replicator;
import dev.sidestep.netcode.internal.server.Viewer;
import dev.sidestep.netcode.internal.server.WorldHistory;
import dev.sidestep.netcode.internal.snapshot.Cadence;
import dev.sidestep.netcode.status.Counter;
import java.util.ArrayList;
import java.util.List;

/** The shipped path: history, interest, packets with each owner's exact state, decoding, and acknowledgements. */
final class SidestepDelivery implements Delivery {
    private static final long FRAME_NS = 33_333_333;

    private final ArenaFilm film;
    private final WorldHistory history;
    private final Replicator replicator;
    private final Tally tally = new Tally(null);
    private final List<Pair> pairs = new ArrayList<>();
    private final List<Viewer> viewers = new ArrayList<>();
    private long nowNs;

    SidestepDelivery(ArenaFilm film) {
        this.film = film;
        Cadence cadence = new Cadence(film.game.tickRateHz(), ArenaFilm.TICKS_PER_FRAME, 0);
        history = new WorldHistory(Internals.of(film.simulation), cadence);
        replicator = new Replicator(history, 0, new Crew(1));
        PacketScratch scratch = new PacketScratch();
        for (long player : film.players) {
            Pair pair = new Pair(film.game, cadence, player, scratch, tally);
            pairs.add(pair);
            viewers.add(pair.viewer);
        }
    }

    @Override
    public void deliverFrame() {
        history.recordTick();
        replicator.serve(viewers, nowNs, nowNs);
        history.endFrame();
        nowNs += FRAME_NS;
        for (int i = 0; i < pairs.size(); i++) {
            pairs.get(i).acknowledge(nowNs);
        }
    }

    @Override
    public int received(int client, int player, int lane) {
        return pairs.get(client).world.picture().newestReceived(film.players[player], lane, 0);
    }

    @Override
    public double bitsPerUpdate() {
        return (double) tally.own(Counter.SNAPSHOT_BITS) / tally.own(Counter.ENTITY_UPDATES);
    }
}
