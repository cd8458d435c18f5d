package dev.sidestep.demo.show;

import com.badlogic.gdx.Input.Keys;
import dev.sidestep.demo.game.Messages;
import dev.sidestep.demo.game.PlainText;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The line of chat that is being typed. */
final class ChatBox {
    private final Consumer<String> say;
    private final Host host;
    private @Nullable String draft;

    ChatBox(Host host, Consumer<String> say) {
        this.host = host;
        this.say = say;
    }

    /** What has been typed, or null while the box is shut. */
    @Nullable
    String draft() {
        return draft;
    }

    /** Enter opens the box and sends; Escape shuts it. Returns whether the key was taken, as all are while it is open. */
    boolean keyDown(int key, boolean isControlDown) {
        boolean isEnter = key == Keys.ENTER || key == Keys.NUMPAD_ENTER;
        if (draft == null) {
            draft = isEnter ? "" : null;
            return isEnter;
        }
        if (isEnter && !draft.isBlank()) {
            say.accept(draft);
        }
        if (isEnter || key == Keys.ESCAPE) {
            draft = null;
        } else if (key == Keys.V && isControlDown) {
            PlainText.of(host.clipboard(), Messages.MAX_CHAT_LENGTH)
                    .codePoints()
                    .forEach(this::type);
        }
        return true;
    }

    /** Replaces the draft, if the box is open. */
    void retype(String text) {
        if (draft != null) {
            draft = "";
            text.codePoints().forEach(this::type);
        }
    }

    void type(int codePoint) {
        if (draft == null) {
            return;
        }
        if (codePoint == '\b' && !draft.isEmpty()) {
            draft = draft.substring(0, draft.offsetByCodePoints(draft.length(), -1));
        } else if (!Character.isISOControl(codePoint)
                && draft.codePointCount(0, draft.length()) < Messages.MAX_CHAT_LENGTH) {
            draft += Character.toString(codePoint);
        }
    }
}
