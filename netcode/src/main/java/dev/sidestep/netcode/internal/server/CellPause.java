package dev.sidestep.netcode.internal.server;

import dev.sidestep.netcode.internal.message.Control;

/** Stops a cell's time, and tells its clients for how long, so that their clocks can leave out exactly as much. */
public final class CellPause {
    /** A client that hears late of a change runs ahead or behind, so copies follow without waiting to learn of a loss. */
    private static final int EARLY_COPIES = 6;

    private static final long EARLY_COPY_GAP_NS = 15_000_000;

    /** With no snapshots, these copies carry the acknowledgements by which a client judges its link. */
    private static final long LATER_COPY_GAP_NS = 250_000_000;

    /** The game's wish, which takes effect between ticks. */
    public boolean isWanted;

    private final ServerCell cell;
    private Control.Pause told = Control.Pause.NEVER;
    private long totalNs;
    private int earlyCopiesLeft;
    private long sinceToldNs;

    CellPause(ServerCell cell) {
        this.cell = cell;
    }

    boolean stopsTime() {
        return isWanted || told.isPaused();
    }

    /** How long the cell has stood still in all. */
    long totalNs() {
        return totalNs;
    }

    /** Lets the time between two polls pass, and returns how much of it passes in the cell. */
    long pass(long frameNs) {
        long stoppedNs = stopsTime() ? frameNs : 0;
        totalNs += stoppedNs;
        sinceToldNs += frameNs;
        if (isWanted != told.isPaused()) {
            told = new Control.Pause(told.changes() + 1, isWanted ? told.totalNs() : totalNs);
            earlyCopiesLeft = EARLY_COPIES;
            tellAll(true);
        } else if (earlyCopiesLeft > 0 && sinceToldNs >= EARLY_COPY_GAP_NS) {
            earlyCopiesLeft--;
            tellAll(false);
        } else if (isWanted && sinceToldNs >= LATER_COPY_GAP_NS) {
            tellAll(false);
        }
        return frameNs - stoppedNs;
    }

    /** Tells a client that has just been invited of the pauses so far. */
    void tellNewcomer(ServerConnection visitor) {
        if (told.changes() > 0) {
            visitor.sendControl(Control.PAUSE, Control.PAUSE_CODEC.encode(told), true);
        }
    }

    /** A client that is still loading gets only the reliable message, since an unreliable one could overtake its invitation. */
    private void tellAll(boolean isReliable) {
        sinceToldNs = 0;
        byte[] body = Control.PAUSE_CODEC.encode(told);
        for (ServerConnection visitor : cell.server.connections.all) {
            if (visitor.cell == cell && (isReliable || visitor.viewer != null)) {
                visitor.sendControl(Control.PAUSE, body, isReliable);
            }
        }
    }
}
