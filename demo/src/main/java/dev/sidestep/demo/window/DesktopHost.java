package dev.sidestep.demo.window;

import com.badlogic.gdx.Gdx;
import dev.sidestep.demo.show.Host;
import java.util.Objects;

/** The mouse and the clipboard of the open window. */
final class DesktopHost implements Host {
    private boolean isClosing;

    @Override
    public boolean hasMouse() {
        return Gdx.input.isCursorCatched();
    }

    @Override
    public void takeMouse(boolean take) {
        Gdx.input.setCursorCatched(take);
    }

    @Override
    public String clipboard() {
        return Objects.requireNonNullElse(Gdx.app.getClipboard().getContents(), "");
    }

    /** The window draws one more frame first, for the screenshot. */
    @Override
    public void close() {
        isClosing = true;
    }

    boolean isClosing() {
        return isClosing;
    }
}
