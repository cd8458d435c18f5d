package dev.sidestep.web.client;

import java.util.function.DoubleConsumer;
import org.teavm.jso.JSBody;
import org.teavm.jso.browser.Window;
import org.teavm.jso.workers.Worker;

/**
 * A page's main loop. A hidden tab gets no animation frames, and its timers fire once a second or less, so a client that is polled
 * by either would stall. This one is paced by a worker, whose timers run on. A page with a content security policy must allow
 * {@code worker-src blob:}.
 *
 * <p>An exception from either callback ends the loop, and goes to the browser's console.
 */
public final class BrowserLoop implements AutoCloseable {
    /** It answers each message once, so that no backlog builds up behind a slow frame. */
    private static final String PACER = "onmessage = () => setTimeout(() => postMessage(0), 4);";

    private final Worker pacer = workerOf(PACER);
    private final Runnable poll;
    private final DoubleConsumer draw;
    private double lastFrameMillis = Double.NaN;
    private boolean isClosed;

    private BrowserLoop(Runnable poll, DoubleConsumer draw) {
        this.poll = poll;
        this.draw = draw;
    }

    /**
     * Starts a loop, which runs once the caller has returned to the browser.
     *
     * @param poll runs about every 4 ms, whether the tab is seen or not, and before each frame
     * @param draw runs for each frame that the browser shows, with the seconds since the last
     */
    public static BrowserLoop start(Runnable poll, DoubleConsumer draw) {
        BrowserLoop loop = new BrowserLoop(poll, draw);
        loop.pacer.onMessage(event -> loop.onPace());
        loop.pacer.postMessage("");
        Window.requestAnimationFrame(loop::onFrame);
        return loop;
    }

    /** Ends the loop. Neither callback runs again. */
    @Override
    public void close() {
        isClosed = true;
        pacer.terminate();
    }

    private void onPace() {
        pacer.postMessage("");
        run(poll);
    }

    private void onFrame(double nowMillis) {
        double seconds = Double.isNaN(lastFrameMillis) ? 0 : (nowMillis - lastFrameMillis) / 1000;
        lastFrameMillis = nowMillis;
        run(poll);
        run(() -> draw.accept(seconds));
        if (!isClosed) {
            Window.requestAnimationFrame(this::onFrame);
        }
    }

    private void run(Runnable callback) {
        try {
            if (!isClosed) {
                callback.run();
            }
        } catch (RuntimeException | Error e) {
            close();
            throw e;
        }
    }

    @JSBody(params = "source", script = """
            var url = URL.createObjectURL(new Blob([source], {type: 'text/javascript'}));
            var worker = new Worker(url);
            worker.addEventListener('message', function() { URL.revokeObjectURL(url); }, {once: true});
            return worker;""")
    private static native Worker workerOf(String source);
}
