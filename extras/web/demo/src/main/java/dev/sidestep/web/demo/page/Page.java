package dev.sidestep.web.demo.page;

import dev.sidestep.demo.run.RunFailure;
import dev.sidestep.netcode.security.ConnectToken;
import dev.sidestep.netcode.status.DisconnectReason;
import dev.sidestep.web.client.BrowserLoop;
import dev.sidestep.web.client.BrowserTransport.Protocol;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.teavm.jso.JSBody;
import org.teavm.jso.browser.Location;
import org.teavm.jso.browser.Window;
import org.teavm.jso.dom.html.HTMLCanvasElement;
import org.teavm.jso.dom.html.HTMLDocument;

/** The page's program: it goes from the menu to a game and back. */
public final class Page {
    /** A tab that was put to sleep learns within this time of waking that its place is gone. */
    private static final long WAKING_NS = 60_000_000_000L;

    private final HTMLDocument document = HTMLDocument.current();
    private final Parameters parameters;
    private final Menu menu;
    private final Stage stage;
    private final PageInput input;
    private @Nullable Visit visit;
    private @Nullable BrowserLoop loop;
    private @Nullable Protocol shownProtocol;
    private boolean hasToken;
    private long awakeByNs = System.nanoTime();

    private Page(Parameters parameters, Menu menu, Stage stage, HTMLCanvasElement canvas) {
        this.parameters = parameters;
        this.menu = menu;
        this.stage = stage;
        input = new PageInput(canvas, this::leave);
    }

    /** Runs when the download is complete. */
    public static void main(String[] args) {
        Menu menu = new Menu();
        Parameters parameters;
        try {
            parameters = Parameters.parse(name -> Optional.ofNullable(parameter(name)));
        } catch (IllegalArgumentException e) {
            menu.say("This link is wrong", String.valueOf(e.getMessage()));
            return;
        }
        HTMLCanvasElement canvas = (HTMLCanvasElement) HTMLDocument.current().getElementById("picture");
        Stage.open(canvas, parameters.framesASecond())
                .ifPresentOrElse(
                        stage -> new Page(parameters, menu, stage, canvas).start(),
                        () -> menu.say(
                                "This browser cannot draw the game",
                                "it has no WebGL 2. It may be too old, or have that turned off"));
    }

    private void start() {
        Window.current().addEventListener("pagehide", event -> leave());
        document.addEventListener("visibilitychange", event -> awakeByNs = System.nanoTime() + WAKING_NS);
        menu.setName(parameters.name());
        menu.onJoin(() -> {
            join();
            input.takeMouse(visit != null);
        });
        if (parameters.length() == null) {
            menu.offer(
                    "Sidestep", "a first-person arena, for keyboard and mouse. Tap a direction twice to dodge", "Join");
            menu.focusName();
        } else {
            join();
        }
    }

    private void join() {
        String tokenText = menu.takeToken();
        hasToken = !tokenText.isEmpty();
        ConnectToken token;
        try {
            token = hasToken ? ConnectToken.fromText(tokenText) : null;
        } catch (IllegalArgumentException e) {
            menu.offer("Could not join", String.valueOf(e.getMessage()), "Join");
            return;
        }
        Visit next =
                new Visit(parameters, menu.name(), token, Location.current().getHost(), input);
        visit = next;
        menu.hide();
        input.sendTo(next.game);
        loop = BrowserLoop.start(() -> guard(() -> poll(next)), seconds -> guard(() -> stage.draw(next.game, seconds)));
    }

    private void poll(Visit current) {
        long nowNs = System.nanoTime();
        current.poll(nowNs);
        current.protocol().ifPresent(this::showProtocol);
        if (current.game.end().isEmpty()) {
            if (current.isTimeUp()) {
                leave();
            }
        } else if (!hasOverslept(current, nowNs)) {
            leave();
        } else if (!PageInput.isHidden()) {
            stop();
            join();
        }
    }

    /** Whether the place was lost while the browser had the tab asleep. A script and a spent token get no second game. */
    private boolean hasOverslept(Visit ended, long nowNs) {
        return ended.game.end().equals(Optional.of(DisconnectReason.TIMEOUT))
                && (PageInput.isHidden() || nowNs - awakeByNs < 0)
                && parameters.length() == null
                && !hasToken;
    }

    /** Ends the game, if there is one, and says how it ended. */
    private void leave() {
        Visit last = visit;
        if (last == null) {
            return;
        }
        boolean hasJoined = last.game.hasJoined();
        if (hasJoined && parameters.length() != null) {
            menu.showReport(last.game.report());
        }
        last.loss()
                .ifPresentOrElse(
                        why -> menu.offer(hasJoined ? "Disconnected" : "Could not join", why, "Join again"),
                        () -> menu.offer("Sidestep", "you have left the game", "Join again"));
        stop();
    }

    private void stop() {
        if (visit != null && loop != null) {
            loop.close();
            input.sendTo(null);
            visit.game.close();
            visit = null;
        }
    }

    private void guard(Runnable step) {
        try {
            step.run();
        } catch (RuntimeException e) {
            menu.offer(
                    "The game has failed",
                    e instanceof RunFailure ? String.valueOf(e.getMessage()) : "the cause: " + e,
                    "Join again");
            stop();
            throw e;
        }
    }

    private void showProtocol(Protocol protocol) {
        if (protocol != shownProtocol) {
            shownProtocol = protocol;
            document.setTitle("Sidestep over " + (protocol == Protocol.WEB_TRANSPORT ? "WebTransport" : "WebSocket"));
        }
    }

    @JSBody(params = "name", script = "return new URLSearchParams(location.search).get(name);")
    private static native @Nullable String parameter(String name);
}
