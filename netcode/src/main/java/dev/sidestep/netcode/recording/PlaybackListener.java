package dev.sidestep.netcode.recording;

import dev.sidestep.ecs.Event;

/**
 * Hears what happens in a {@link Playback}, within the call that moves it. It may seek, which ends that call at the new
 * place.
 */
public interface PlaybackListener {
    /** An event of a tick that is played. There are none from the ticks that a seek passes over. */
    default void onEvent(Playback playback, Event event) {}

    /** The cell broadcast a message in this tick. A seek delivers all that it passes over, so names and scores stay right. */
    default void onMessage(Playback playback, Record message, long tick) {}

    /** The playback has gone back. Forget what the messages said: they come again from the first. */
    default void onRewind(Playback playback) {}
}
