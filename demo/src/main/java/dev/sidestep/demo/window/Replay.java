package dev.sidestep.demo.window;

import dev.sidestep.demo.game.Instagib;
import dev.sidestep.demo.run.RunFailure;
import dev.sidestep.demo.show.RecordedGame;
import dev.sidestep.netcode.recording.Recording;
import dev.sidestep.netcode.recording.RecordingException;

/** Watches a recording in a window, through the eyes of any of its players. */
public final class Replay {
    private Replay() {}

    /**
     * Returns when the window has closed.
     *
     * @throws RunFailure if there can be no window, or the screenshot cannot be written
     * @throws RecordingException if a tick is damaged
     */
    public static void watch(Recording recording, Instagib instagib, WindowSettings window) {
        DesktopHost host = new DesktopHost();
        new GameWindow(new RecordedGame(recording, instagib, host), host, window).run("Sidestep replay");
    }
}
