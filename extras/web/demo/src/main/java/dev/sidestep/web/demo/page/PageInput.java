package dev.sidestep.web.demo.page;

import com.badlogic.gdx.Input.Buttons;
import com.badlogic.gdx.Input.Keys;
import dev.sidestep.demo.game.Messages;
import dev.sidestep.demo.show.Host;
import dev.sidestep.demo.show.LiveGame;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.teavm.jso.JSBody;
import org.teavm.jso.browser.Window;
import org.teavm.jso.dom.events.Event;
import org.teavm.jso.dom.events.EventTarget;
import org.teavm.jso.dom.events.KeyboardEvent;
import org.teavm.jso.dom.events.MouseEvent;
import org.teavm.jso.dom.html.HTMLDocument;
import org.teavm.jso.dom.html.HTMLElement;
import org.teavm.jso.dom.html.HTMLInputElement;

/**
 * Passes the keyboard and the mouse to the game, while there is one. Chat is typed into an unseen text field, so that dead
 * keys, input methods and pasting work as they do elsewhere.
 */
final class PageInput implements Host {
    /** The key code of whatever an input method has taken. */
    private static final int COMPOSING = 229;

    /** In a text field these would move the focus, or a caret that the game does not draw. */
    private static final Set<Integer> NOT_FOR_CHAT = Set.of(Keys.TAB, Keys.ENTER, Keys.LEFT, Keys.UP, Keys.HOME);

    private final HTMLDocument document = HTMLDocument.current();
    private final HTMLInputElement chat = (HTMLInputElement) document.getElementById("chat");
    private final HTMLElement canvas;
    private final Runnable leave;
    private @Nullable LiveGame game;

    /** A zoomed page reports parts of a count, which are carried over. */
    private double movedRight;

    private double movedDown;

    PageInput(HTMLElement canvas, Runnable leave) {
        this.canvas = canvas;
        this.leave = leave;
        chat.setMaxLength(Messages.MAX_CHAT_LENGTH);
        on(document, "keydown", (game, event) -> keyDown(game, (KeyboardEvent) event));
        on(document, "keyup", (game, event) -> game.keyUp(KeyCodes.of(((KeyboardEvent) event).getCode())));
        on(chat, "input", (game, event) -> game.retype(chat.getValue()));
        on(canvas, "mousedown", (game, event) -> game.buttonDown(buttonOf((MouseEvent) event)));
        on(document, "mouseup", (game, event) -> game.buttonUp(buttonOf((MouseEvent) event)));
        on(document, "mousemove", (game, event) -> mouseMoved(game, (MouseEvent) event));
        on(document, "contextmenu", (game, event) -> event.preventDefault());
        on(document, "visibilitychange", (game, event) -> game.focusLost());
        on(Window.current(), "blur", (game, event) -> game.focusLost());
        document.addEventListener("pointerlockchange", event -> mouseChangedHands());
    }

    @JSBody(script = "return document.hidden;")
    static native boolean isHidden();

    /** With no game, the keyboard and the mouse are the browser's again. */
    void sendTo(@Nullable LiveGame next) {
        game = next;
        closeChat();
        takeMouse(false);
    }

    @Override
    public boolean hasMouse() {
        return document.getPointerLockElement() != null;
    }

    @Override
    public void takeMouse(boolean take) {
        if (take) {
            lockPointer(canvas);
        } else if (hasMouse()) {
            document.exitPointerLock();
        }
    }

    /** The text field pastes by itself. */
    @Override
    public String clipboard() {
        return "";
    }

    @Override
    public void close() {
        leave.run();
    }

    private void on(EventTarget target, String type, BiConsumer<LiveGame, Event> listener) {
        target.addEventListener(type, event -> {
            if (game != null) {
                listener.accept(game, event);
            }
        });
    }

    private void keyDown(LiveGame game, KeyboardEvent event) {
        int key = KeyCodes.of(event.getCode());
        boolean wasChatting = game.isChatting();
        boolean isShortcut = event.isCtrlKey() || event.isMetaKey() || event.isAltKey();
        boolean isComposing = wasChatting && (event.isComposing() || event.getKeyCode() == COMPOSING);
        if (key != Keys.UNKNOWN && !isShortcut && !isComposing) {
            if (!wasChatting || NOT_FOR_CHAT.contains(key)) {
                event.preventDefault();
            }
            if (!event.isRepeat()) {
                game.keyDown(key);
            }
        }
        if (game.isChatting()) {
            chat.focus();
        } else if (wasChatting) {
            closeChat();
        }
    }

    private void closeChat() {
        chat.setValue("");
        chat.blur();
    }

    private void mouseMoved(LiveGame game, MouseEvent event) {
        movedRight = movedRight % 1 + event.getMovementX();
        movedDown = movedDown % 1 + event.getMovementY();
        game.mouseMoved((int) movedRight, (int) movedDown);
    }

    /** The browser keeps the Escape that frees the mouse to itself. It may also grant the mouse after the game has ended. */
    private void mouseChangedHands() {
        if (game == null) {
            takeMouse(false);
        } else if (!hasMouse()) {
            game.focusLost();
        }
    }

    private static int buttonOf(MouseEvent event) {
        return switch (event.getButton()) {
            case MouseEvent.LEFT_BUTTON -> Buttons.LEFT;
            case MouseEvent.RIGHT_BUTTON -> Buttons.RIGHT;
            default -> Buttons.MIDDLE;
        };
    }

    /** Not every system gives motion without acceleration. After a refusal the game still asks for a click. */
    @JSBody(params = "canvas", script = """
            if (canvas.requestPointerLock) {
                Promise.resolve(canvas.requestPointerLock({unadjustedMovement: true}))
                    .then(null, function() { return canvas.requestPointerLock(); })
                    .then(null, function() {});
            }""")
    private static native void lockPointer(HTMLElement canvas);
}
