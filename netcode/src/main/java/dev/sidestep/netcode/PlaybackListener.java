package dev.sidestep.netcode;

import dev.sidestep.ecs.Event;
import dev.sidestep.ecs.EventListener;

/** Hears what happens in a {@link Playback}. Events come only from ticks that are played, not from those passed over. */
public interface PlaybackListener extends EventListener {
    /** The cell broadcast a message. A seek delivers all that it passes over, so names and scores stay right. */
    default void onMessage(Record message, long tick) {}

    /** The playback has gone back. Forget what the messages said: they come again from the first. */
    default void onRewind() {}

    @Override
    default void onEvent(Event event) {}
}
