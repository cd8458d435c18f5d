package dev.sidestep.netcode;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidestep.netcode.Pucks.Puck;
import dev.sidestep.netcode.internal.stored.recording.PlainChunks;
import dev.sidestep.netcode.recording.Playback;
import dev.sidestep.netcode.recording.Recording;
import dev.sidestep.netcode.recording.RecordingException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Plays, draws, seeks and verifies a recording. An input that starts as a file does is one; any other is plain chunks. */
final class RecordingTarget implements Fuzz.Target {
    private static final long FRAME_NS = 40_000_000;

    private final Path file = Fuzz.temporaryFile();

    @Override
    public List<byte[]> seeds() throws IOException {
        List<byte[]> seeds = new ArrayList<>();
        for (int millis : new int[] {100, 500, 1200}) {
            Files.delete(file);
            RecordedRink.record(file, millis);
            seeds.add(PlainChunks.of(file));
        }
        seeds.add(Files.readAllBytes(file));
        return seeds;
    }

    @Override
    public boolean accepts(byte[] input) throws IOException {
        Files.write(file, input.length > 0 && input[0] == 'S' ? input : PlainChunks.toRecording(input));
        try (Recording recording = Recording.open(file)) {
            assertThat(recording.componentNames()).doesNotContainNull();
            Playback playback = Playback.builder(recording, FuzzedServer.GAME)
                    .messages(RecordedRink.MESSAGES)
                    .build();
            while (!playback.isAtEnd()) {
                playback.advance(FRAME_NS);
                playback.simulation()
                        .forEach(
                                Puck.class,
                                puck -> assertThat(playback.getDouble(puck, Puck.X))
                                        .isFinite());
            }
            playback.seek(recording.firstTick() + 2);
            return recording.verify(FuzzedServer.GAME).isEmpty();
        } catch (RecordingException refusal) {
            assertThat(refusal.getMessage()).matches("cannot read \\P{Cntrl}+");
            return false;
        }
    }
}
