package dev.sidestep.netcode;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.sidestep.ecs.Event;
import dev.sidestep.netcode.recording.Playback;
import dev.sidestep.netcode.recording.PlaybackListener;
import dev.sidestep.netcode.recording.Recording;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A playback whose listener throws, or moves it. */
class PlaybackListenerTest implements PlaybackListener {
    private final List<String> events = new ArrayList<>();
    private final List<String> calls = new ArrayList<>();
    private final RecordedRink rink;
    private final Recording recording;
    private final Playback playback;
    private Runnable afterEachCall = () -> {};
    private long tickAtRewind;

    PlaybackListenerTest(@TempDir Path folder) {
        Path file = folder.resolve("rink.sidestep");
        rink = RecordedRink.record(file, 3000);
        recording = Recording.open(file);
        playback = Playback.builder(recording, Pucks.builder().build())
                .messages(RecordedRink.MESSAGES)
                .listener(this)
                .build();
    }

    @AfterEach
    void close() {
        recording.close();
    }

    @Override
    public void onEvent(Playback playback, Event event) {
        events.add(RecordedRink.describe(event));
        afterEachCall.run();
    }

    @Override
    public void onMessage(Playback playback, Record message, long tick) {
        calls.add(((RecordedRink.Call) message).text() + " at " + tick);
        afterEachCall.run();
    }

    @Override
    public void onRewind(Playback playback) {
        tickAtRewind = playback.tick();
        calls.clear();
        afterEachCall.run();
    }

    @Test
    void oneThatAlwaysThrowsHearsEverythingOnceAndTimeKeepsItsPace() {
        afterEachCall = PlaybackListenerTest::fail;
        int failedFrames = 0;

        for (int frame = 1; frame <= 29; frame++) {
            failedFrames += catchThrowable(() -> playback.advance(100_000_000)) == null ? 0 : 1;
            assertThat(playback.tick()).isEqualTo(recording.firstTick() + 6L * frame);
        }
        afterEachCall = () -> {};
        playback.advance(1_000_000_000);

        assertThat(failedFrames).isPositive();
        assertThat(playback.isAtEnd()).isTrue();
        assertThat(events).isNotEmpty().isEqualTo(rink.events);
        assertThat(calls).isNotEmpty().isEqualTo(rink.calls);
    }

    @Test
    void aSeekBackArrivesWithAllItsMessagesBeforeItThrows() {
        playback.seek(recording.lastTick());
        long target = recording.lastTick() - 1;
        afterEachCall = PlaybackListenerTest::fail;

        assertThatThrownBy(() -> playback.seek(target)).hasMessage("the listener failed");

        assertThat(tickAtRewind).isEqualTo(target);
        assertThat(playback.simulation().hash()).isEqualTo(rink.hashes.get(target));
        assertThat(calls)
                .isNotEmpty()
                .isEqualTo(rink.calls.stream()
                        .filter(call -> !call.endsWith(" at " + recording.lastTick()))
                        .toList());
    }

    @Test
    void oneThatSeeksEndsTheCallThereAndHearsNothingStale() {
        long target = recording.firstTick();
        List<String> callsAtStart = List.copyOf(calls);
        afterEachCall = () -> {
            if (calls.size() == callsAtStart.size() + 2) {
                playback.seek(target);
            }
        };

        playback.seek(recording.lastTick());
        assertThat(calls).isEqualTo(callsAtStart);

        playback.advance(10_000_000_000L);
        assertThat(calls).isEqualTo(callsAtStart);
        assertThat(playback.tick()).isEqualTo(target);
    }

    private static void fail() {
        throw new IllegalStateException("the listener failed");
    }
}
