package dev.sidestep.netcode.internal.server.snapshot;

import dev.sidestep.netcode.internal.codec.Cadence;
import dev.sidestep.netcode.internal.poll.WorkerPool;
import dev.sidestep.netcode.internal.prefetch.Prefetcher;
import dev.sidestep.netcode.internal.server.history.WorldHistory;
import dev.sidestep.netcode.internal.server.interest.InterestGrid;
import dev.sidestep.netcode.internal.server.interest.InterestManager;
import dev.sidestep.netcode.internal.wire.BitWriter;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Sends a cell's snapshots. Its clients are spread over the ticks of a snapshot interval in <em>cohorts</em>, so that every
 * tick does the same work and every snapshot is of the tick that just ran. Any worker may write a batch of packets; the polling
 * thread seals and sends them, in order. They are the same packets however many workers there are.
 */
public final class Replicator implements WorkerPool.Job {
    /** Our code and the kernel's push each other out of the caches, so they take turns only after this many clients. */
    private static final int BATCH_CLIENTS = 16;

    /** Fewer batches than this are done before a helper would have woken. */
    private static final int MIN_SHARED_BATCHES = 4;

    /** The scratch space of one thread. */
    private final class Worker {
        final InterestManager interest = new InterestManager(history, grid);
        final SnapshotWriter writer = new SnapshotWriter(history, books, cadence.ticksPerSnapshot());
        final BitWriter eventSegment = new BitWriter();
        final BitWriter event = new BitWriter();
        final Prefetcher prefetcher = new Prefetcher(index -> viewers.get(index).workingSet);
    }

    private final WorldHistory history;
    private final Cadence cadence;
    private final WorkerPool pool;
    private final InterestGrid grid;
    private final CodeBooks books;
    private final InputForwarder forwarder;
    private final @Nullable Worker[] workers;
    private final List<PacketBatch> batches = new ArrayList<>();
    private final List<List<Viewer>> cohorts = new ArrayList<>();

    /** How many clients each cohort has, with those that are still loading. */
    private final int[] cohortSizes;

    // The tick that is being served.
    private List<Viewer> viewers = List.of();
    private boolean isShared;
    private int studiedViewer;
    private long tickDueNs;
    private long nowNs;

    /** @param interestRadius in fixed point, or 0 if distance does not matter */
    public Replicator(WorldHistory history, Cadence cadence, long interestRadius, WorkerPool pool) {
        this.history = history;
        this.cadence = cadence;
        this.pool = pool;
        grid = new InterestGrid(history, interestRadius);
        books = new CodeBooks(history.schema);
        forwarder = new InputForwarder(history);
        workers = new Worker[pool.size()];
        cohortSizes = new int[cadence.ticksPerSnapshot()];
        for (int cohort = 0; cohort < cohortSizes.length; cohort++) {
            cohorts.add(new ArrayList<>());
        }
    }

    /** Gives a client a place in the smallest cohort, and returns the cadence of its snapshots. */
    public Cadence reserve() {
        int smallest = 0;
        for (int cohort = 1; cohort < cohortSizes.length; cohort++) {
            smallest = cohortSizes[cohort] < cohortSizes[smallest] ? cohort : smallest;
        }
        cohortSizes[smallest]++;
        long originTick = history.tick() + Math.floorMod(smallest - cohortOf(history.tick()), cohortSizes.length);
        return new Cadence(cadence.tickRateHz(), cadence.ticksPerSnapshot(), originTick);
    }

    /** Starts to serve a client whose cadence came from {@link #reserve}. */
    public void add(Viewer viewer) {
        cohorts.get(cohortOf(viewer.interest.cadence.originTick())).add(viewer);
    }

    public void release(Cadence reserved, @Nullable Viewer viewer) {
        cohortSizes[cohortOf(reserved.originTick())]--;
        cohorts.get(cohortOf(reserved.originTick())).remove(viewer);
        if (viewer != null) {
            forwarder.forget(viewer);
        }
    }

    private int cohortOf(long tick) {
        return Math.floorMod(tick - cadence.originTick(), cohortSizes.length);
    }

    /**
     * Serves the cohort of the tick that the history has just recorded, and forwards inputs to the one that is halfway to its next.
     *
     * @param dueNs when that tick was due, which is earlier than now if the server is catching up
     */
    public void serve(long dueNs, long sendNs) {
        if (cohorts.size() > 1) {
            forwarder.sendBetweenSnapshots(cohorts.get(cohortOf(history.tick() + cohorts.size() / 2)), sendNs);
        }
        viewers = cohorts.get(cohortOf(history.tick()));
        if (viewers.isEmpty()) {
            return;
        }
        tickDueNs = dueNs;
        nowNs = sendNs;
        grid.rebuild();
        books.retuneNext();
        int batchCount = (viewers.size() + BATCH_CLIENTS - 1) / BATCH_CLIENTS;
        isShared = pool.size() > 1 && batchCount >= MIN_SHARED_BATCHES;
        for (int i = 0; i < (isShared ? workers.length : 1); i++) {
            worker(i).writer.beginTick();
        }
        while (batches.size() < (isShared ? batchCount : 1)) {
            batches.add(new PacketBatch());
        }
        // The books are tuned on one client's snapshot a tick, in turn.
        studiedViewer = (int) ((history.tick() - cadence.originTick()) / cohortSizes.length % viewers.size());
        pool.run(batchCount, this, isShared);
    }

    private Worker worker(int number) {
        Worker worker = workers[number];
        if (worker == null) {
            worker = new Worker();
            workers[number] = worker;
        }
        return worker;
    }

    @Override
    public void work(int item, int workerNumber) {
        Worker worker = worker(workerNumber);
        PacketBatch batch = batches.get(isShared ? item : 0);
        batch.size = 0;
        prefetch(item, worker);
        for (int i = item * BATCH_CLIENTS; i < endOf(item); i++) {
            Viewer viewer = viewers.get(i);
            viewer.advance(history.tick());
            worker.interest.update(viewer.interest, viewer.roundTripNs());
            viewer.events.addAll(worker.interest.events, history.tick(), worker.eventSegment, worker.event);
            if (viewer.beginTurn(history, tickDueNs, nowNs)) {
                worker.writer.write(viewer, batch, i == studiedViewer);
            }
        }
    }

    private void prefetch(int item, Worker worker) {
        worker.prefetcher.load(item * BATCH_CLIENTS, endOf(item));
    }

    private int endOf(int item) {
        return Math.min(viewers.size(), (item + 1) * BATCH_CLIENTS);
    }

    @Override
    public void finish(int item) {
        PacketBatch batch = batches.get(isShared ? item : 0);
        if (isShared) {
            prefetch(item, worker(0));
        }
        int firstPart = 0;
        for (int i = item * BATCH_CLIENTS; i < endOf(item); i++) {
            Viewer viewer = viewers.get(i);
            forwarder.appendToSnapshot(viewer, batch, firstPart);
            viewer.send(batch, firstPart, nowNs);
            firstPart += viewer.packetCount;
            if (viewer.needsMoreThan(history.depthTicks())) {
                history.deepen();
            }
        }
    }
}
