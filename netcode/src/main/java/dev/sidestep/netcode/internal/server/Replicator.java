package dev.sidestep.netcode.internal.server;

import dev.sidestep.netcode.internal.wire.BitWriter;
import dev.sidestep.netcode.status.Counter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Serves a cell's clients each frame: first what each may see, then the packet that tells it. Any hand of the crew may
 * build a packet; the polling thread seals and sends them, in order. They are the same packets however many hands there are.
 */
public final class Replicator implements Crew.Job {
    private final WorldHistory history;
    private final Crew crew;
    private final InterestGrid grid;
    private final CodeBooks books;

    // For each hand.
    private final Interest[] interests;
    private final SnapshotWriter[] writers;

    /** For each client while its packet waits to be sent. A lone hand sends each at once, and needs only one. */
    private final List<BitWriter> packets = new ArrayList<>();

    private List<Viewer> viewers = List.of();
    private long tickDueNs;
    private long nowNs;
    private int studiedViewer;

    /** @param interestRadius in fixed point, or 0 if distance does not matter */
    public Replicator(WorldHistory history, long interestRadius, Crew crew) {
        this.history = history;
        this.crew = crew;
        grid = new InterestGrid(interestRadius);
        books = new CodeBooks(history.schema);
        interests = new Interest[crew.hands()];
        writers = new SnapshotWriter[crew.hands()];
        Arrays.setAll(interests, hand -> new Interest(history, grid));
        Arrays.setAll(writers, hand -> new SnapshotWriter(history, books));
    }

    /**
     * Sends the frame that the history has just recorded.
     *
     * @param dueNs when its tick was due, which is earlier than now if the server is catching up
     */
    public void serve(List<Viewer> clients, long dueNs, long sendNs) {
        if (clients.isEmpty()) {
            return;
        }
        viewers = clients;
        tickDueNs = dueNs;
        nowNs = sendNs;
        grid.rebuild(history.living);
        books.beginFrame();
        for (SnapshotWriter writer : writers) {
            writer.beginFrame();
        }
        while (packets.size() <= packetIndex(clients.size() - 1)) {
            packets.add(new BitWriter());
        }
        // The books are tuned on one client's snapshot a frame, in turn.
        studiedViewer = (studiedViewer + 1) % clients.size();
        crew.run(clients.size(), this);
    }

    @Override
    public void work(int item, int hand) {
        Viewer viewer = viewers.get(item);
        BitWriter packet = packets.get(packetIndex(item)).clear();
        interests[hand].update(viewer);
        if (viewer.throttle.shouldSend(viewer.link.acks().outgoingLoss(), nowNs)
                && viewer.budget.beginFrame(viewer.choices.bytesPerSecond / history.cadence.frameRateHz())) {
            writers[hand].write(packet, viewer, tickDueNs, item == studiedViewer);
        }
    }

    @Override
    public void finish(int item) {
        Viewer viewer = viewers.get(item);
        BitWriter packet = packets.get(packetIndex(item));
        viewer.tally.add(Counter.DROPPED_EVENTS, viewer.events.takeDroppedCount());
        viewer.tally.add(Counter.WITHHELD_ENTITIES, viewer.withheldCount);
        viewer.tally.add(Counter.UNPREDICTED_ENTITIES, viewer.unpredictedCount);
        if (packet.sizeBits() > 0) {
            int sizeBytes = (packet.sizeBits() + Byte.SIZE - 1) / Byte.SIZE;
            viewer.budget.spend(sizeBytes);
            viewer.tally.increment(Counter.SNAPSHOTS);
            viewer.tally.add(Counter.SNAPSHOT_BITS, (long) sizeBytes * Byte.SIZE);
            viewer.link.sendGamePacket(packet, history.frame(), nowNs);
        }
    }

    private int packetIndex(int item) {
        return crew.hands() == 1 ? 0 : item;
    }
}
