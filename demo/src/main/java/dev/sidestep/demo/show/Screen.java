package dev.sidestep.demo.show;

import com.badlogic.gdx.utils.Disposable;
import dev.sidestep.demo.graphics.Canvas;
import dev.sidestep.demo.graphics.Graphics;
import dev.sidestep.demo.picture.Palette;
import dev.sidestep.demo.picture.Picture;

/** Draws the frames of a {@link Show}. It holds all that is on the graphics card, so a new one can take over at any time. */
public final class Screen implements Disposable {
    private final Graphics graphics;
    private final Picture picture;
    private final Canvas canvas;

    public Screen(Graphics graphics) {
        this.graphics = graphics;
        picture = new Picture(graphics);
        canvas = new Canvas(graphics);
    }

    public boolean isVisible() {
        return graphics.width() > 0 && graphics.height() > 0;
    }

    /** Draws a frame, {@code seconds} after the last, if it can be seen. */
    public void draw(Show show, float seconds) {
        if (isVisible()) {
            graphics.clear(Palette.HAZE);
            show.draw(picture, canvas, seconds);
        }
    }

    @Override
    public void dispose() {
        picture.dispose();
        canvas.dispose();
    }
}
