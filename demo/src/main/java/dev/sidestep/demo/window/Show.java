package dev.sidestep.demo.window;

import com.badlogic.gdx.InputAdapter;

/** What a {@link GameWindow} shows, and where its keys and mouse go. All calls come on the window's thread. */
abstract class Show extends InputAdapter {
    /** Moves on to this moment, {@code seconds} after the last. It is called even while the window is minimised. */
    abstract void update(float seconds);

    abstract void draw(Picture picture, Canvas canvas, float seconds);

    /** Whether there is nothing to see yet. That time does not count toward {@link WindowSettings#length}. */
    boolean isLoading() {
        return false;
    }

    /** The keys that are down will be released unseen. */
    void focusLost() {}
}
