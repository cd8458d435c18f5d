package dev.sidestep.demo.window;

import dev.sidestep.demo.show.LiveGame;
import java.util.concurrent.locks.LockSupport;

/**
 * Keeps a simulated link moving while a frame is drawn, as a real network would. Otherwise each of its delays would be
 * rounded up to whole frames. It holds the game's monitor, as the window does for all but drawing.
 */
final class LinkPump implements AutoCloseable {
    private static final long PERIOD_NS = 1_000_000;

    private final LiveGame game;
    private boolean isStopped;

    private LinkPump(LiveGame game) {
        this.game = game;
    }

    static LinkPump start(LiveGame game) {
        LinkPump pump = new LinkPump(game);
        Thread thread = new Thread(pump::run, "sidestep-link");
        thread.setDaemon(true);
        thread.start();
        return pump;
    }

    /** The link belongs to the caller again. */
    @Override
    public void close() {
        synchronized (game) {
            isStopped = true;
        }
    }

    private void run() {
        while (true) {
            synchronized (game) {
                if (isStopped) {
                    return;
                }
                game.flushLink();
            }
            LockSupport.parkNanos(PERIOD_NS);
        }
    }
}
