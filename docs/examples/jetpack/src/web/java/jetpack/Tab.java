package jetpack;

import dev.sidestep.movement.component.Input;
import dev.sidestep.netcode.Client;
import dev.sidestep.web.client.BrowserLoop;
import dev.sidestep.web.client.BrowserTransport;
import java.util.ArrayDeque;
import java.util.Deque;
import org.teavm.jso.browser.Window;
import org.teavm.jso.dom.events.KeyboardEvent;
import org.teavm.jso.dom.html.HTMLDocument;

/** The same player in a browser tab. Its screen is the latest lines, as the text of an element. */
public final class Tab {
    private static final int LINES = 24;
    private static final double SECONDS_PER_PICTURE = 0.5;

    private final Deque<String> lines = new ArrayDeque<>();
    private final Client client = Player.connect(BrowserTransport.connect(), this::show);
    private double secondsToPicture;

    private Tab() {}

    public static void main(String[] args) {
        Tab tab = new Tab();
        tab.listenToKeys();
        BrowserLoop.start(tab.client::poll, tab::draw);
    }

    private void listenToKeys() {
        Window window = Window.current();
        window.addEventListener("keydown", (KeyboardEvent key) -> onKey(key.getCode(), true));
        window.addEventListener("keyup", (KeyboardEvent key) -> onKey(key.getCode(), false));
        // A page that has lost the focus never hears of the release.
        window.addEventListener("blur", event -> onKey("KeyW", false));
    }

    private void onKey(String code, boolean isDown) {
        if (client.hasSimulation() && code.equals("KeyW")) {
            client.controls().set(Input.FORWARD, isDown ? 1 : 0);
        }
    }

    private void draw(double seconds) {
        secondsToPicture -= seconds;
        if (client.hasSimulation() && secondsToPicture <= 0) {
            secondsToPicture = SECONDS_PER_PICTURE;
            client.simulation().world().process();
        }
    }

    private void show(String line) {
        lines.addLast(line);
        if (lines.size() > LINES) {
            lines.removeFirst();
        }
        HTMLDocument.current().getElementById("screen").setTextContent(String.join("\n", lines));
    }
}
