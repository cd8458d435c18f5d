package dev.sidestep.demo.window;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.Input.Keys;
import dev.sidestep.demo.game.Messages;
import dev.sidestep.demo.game.PlainText;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The line of chat that is being typed. */
final class ChatBox {
    private final Consumer<String> say;
    private @Nullable String draft;

    ChatBox(Consumer<String> say) {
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
            String pasted = Objects.requireNonNullElse(Gdx.app.getClipboard().getContents(), "");
            PlainText.of(pasted, Messages.MAX_CHAT_LENGTH).codePoints().forEach(this::type);
        }
        return true;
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
