package dev.sidestep.netcode.internal.server;

/** Serves a cell's clients each frame: first what each may see, then the packet that tells it. */
public final class Replicator {
    private final WorldHistory history;
    private final InterestGrid grid;
    private final Interest interest;
    private final SnapshotWriter writer;

    /** @param interestRadius in fixed point, or 0 if distance does not matter */
    public Replicator(WorldHistory history, long interestRadius) {
        this.history = history;
        grid = new InterestGrid(interestRadius);
        interest = new Interest(history, grid, interestRadius);
        writer = new SnapshotWriter(history);
    }

    /** Does the work that all clients share, once the history has recorded a frame. */
    public void beginFrame() {
        grid.rebuild(history.living);
        writer.beginFrame();
    }

    public void serve(Viewer viewer, long tickDueNs, long nowNs) {
        interest.update(viewer);
        if (viewer.throttle.shouldSend(viewer.link.acks().outgoingLoss(), nowNs)
                && viewer.budget.beginFrame(viewer.choices.bytesPerSecond / history.cadence.frameRateHz())) {
            writer.send(viewer, tickDueNs, nowNs);
        }
    }
}
