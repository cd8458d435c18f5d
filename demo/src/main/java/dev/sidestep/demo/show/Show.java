package dev.sidestep.demo.show;

import dev.sidestep.demo.graphics.Canvas;
import dev.sidestep.demo.picture.Picture;

/**
 * What a window or a page shows, and where its keys and mouse go. Keys and buttons are those of libGDX's {@code Input},
 * and name a place on the keyboard, whatever its layout. All calls come on one thread.
 */
public interface Show {
    /** Moves on to this moment, {@code seconds} after the last. It is called even while nothing is drawn. */
    void update(float seconds);

    /** Draws a frame, {@code seconds} after the last. */
    void draw(Picture picture, Canvas canvas, float seconds);

    /** Whether there is nothing to see yet. */
    default boolean isLoading() {
        return false;
    }

    void keyDown(int key);

    void keyUp(int key);

    default void typed(int codePoint) {}

    default void buttonDown(int button) {}

    default void buttonUp(int button) {}

    /** The mouse has moved, by its own counts. */
    default void mouseMoved(int right, int down) {}

    /** The pointer is here with a button down, from 0 to 1 across and down. */
    default void dragged(float x, float y) {}

    /** The keys that are down will be released unseen. */
    void focusLost();
}
