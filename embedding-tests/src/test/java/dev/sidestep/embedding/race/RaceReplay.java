package dev.sidestep.embedding.race;

import dev.sidestep.netcode.recording.Playback;
import dev.sidestep.netcode.recording.PlaybackListener;
import dev.sidestep.netcode.recording.Recording;

/** Verifies and plays what a {@link RaceServer} recorded, and prints the medal in it. */
public final class RaceReplay implements PlaybackListener {
    private RaceReplay() {}

    public static void main(String[] args) {
        try (Recording recording = Recording.open(RaceServer.RECORDING)) {
            recording.verify(Race.GAME).ifPresent(System.out::println);
            Playback playback = Playback.builder(recording, Race.GAME)
                    .messages(Race.MESSAGES)
                    .listener(new RaceReplay())
                    .build();
            while (!playback.isAtEnd()) {
                playback.advance(10_000_000);
            }
        }
    }

    @Override
    public void onMessage(Playback playback, Record message, long tick) {
        System.out.println(((Declarations.Finish) message).medal());
    }
}
