package dev.sidestep.demo.window;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.InputAdapter;
import com.badlogic.gdx.math.GridPoint2;
import dev.sidestep.demo.show.Show;
import org.jspecify.annotations.Nullable;

/** Passes the window's events to a {@link Show}, holding its monitor against a {@link LinkPump}. */
final class DesktopInput extends InputAdapter {
    private final Show show;
    private @Nullable GridPoint2 mouse;

    DesktopInput(Show show) {
        this.show = show;
    }

    @Override
    public boolean keyDown(int key) {
        return pass(() -> show.keyDown(key));
    }

    @Override
    public boolean keyUp(int key) {
        return pass(() -> show.keyUp(key));
    }

    @Override
    public boolean keyTyped(char letter) {
        return pass(() -> show.typed(letter));
    }

    @Override
    public boolean touchDown(int x, int y, int pointer, int button) {
        if (!Gdx.input.isCursorCatched()) {
            // The pointer leaps if this click takes it.
            mouse = null;
        }
        drag(x, y);
        return pass(() -> show.buttonDown(button));
    }

    @Override
    public boolean touchUp(int x, int y, int pointer, int button) {
        return pass(() -> show.buttonUp(button));
    }

    @Override
    public boolean touchDragged(int x, int y, int pointer) {
        drag(x, y);
        return mouseMoved(x, y);
    }

    @Override
    public boolean mouseMoved(int x, int y) {
        GridPoint2 last = mouse;
        mouse = new GridPoint2(x, y);
        return last != null && pass(() -> show.mouseMoved(x - last.x, y - last.y));
    }

    private void drag(int x, int y) {
        pass(() -> show.dragged((float) x / Gdx.graphics.getWidth(), (float) y / Gdx.graphics.getHeight()));
    }

    private boolean pass(Runnable event) {
        synchronized (show) {
            event.run();
        }
        return true;
    }
}
