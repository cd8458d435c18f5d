package dev.sidestep.netcode;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.artemis.Aspect;
import dev.sidestep.ecs.Event;
import dev.sidestep.ecs.Field;
import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.Game;
import dev.sidestep.ecs.Phase;
import dev.sidestep.ecs.Rows;
import dev.sidestep.ecs.SimComponent;
import dev.sidestep.ecs.SimSystem;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.netcode.Pucks.Pilot;
import dev.sidestep.netcode.recording.Playback;
import dev.sidestep.netcode.recording.PlaybackListener;
import dev.sidestep.netcode.recording.Recorder;
import dev.sidestep.netcode.recording.Recording;
import dev.sidestep.netcode.recording.RecordingException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RecordingTest {
    /** A later release's puck: it has lost its velocity, gained a spin, and keeps to a smaller rink. */
    public static final class Puck extends SimComponent {
        static final Field SPIN = Field.integer("spin", 0, 9).startingAt(7);
        static final Field X = Field.fixed("x", -50, 50);
    }

    private static final Game GAME = Pucks.builder().build();

    private final List<String> events = new ArrayList<>();
    private final List<String> calls = new ArrayList<>();
    private final PlaybackListener listener = new PlaybackListener() {
        @Override
        public void onEvent(Playback playback, Event event) {
            events.add(RecordedRink.describe(event));
        }

        @Override
        public void onMessage(Playback playback, Record message, long tick) {
            calls.add(((RecordedRink.Call) message).text() + " at " + tick);
        }

        @Override
        public void onRewind(Playback playback) {
            calls.clear();
        }
    };

    private final Path file;
    private final RecordedRink rink;

    RecordingTest(@TempDir Path folder) {
        file = folder.resolve("rink.sidestep");
        rink = RecordedRink.record(file, 4500);
    }

    @Test
    void playsEveryTickEventAndMessageAsItWas() {
        try (Recording recording = Recording.open(file)) {
            assertThat(recording.isComplete()).isTrue();
            assertThat(recording.cellName()).isEqualTo("rink");
            assertThat(recording.setup()).containsExactly(1, 2, 3);
            assertThat(recording.snapshotRateHz()).isEqualTo(30);
            assertThat(recording.componentNames()).containsExactly("Dart", "Pilot", "Puck");
            Playback playback = Playback.builder(recording, GAME)
                    .messages(RecordedRink.MESSAGES)
                    .listener(listener)
                    .build();
            Map<Long, Long> hashes = new HashMap<>();

            for (; !playback.isAtEnd(); playback.advance(7_000_000)) {
                hashes.put(playback.tick(), playback.simulation().hash());
            }

            assertThat(hashes).isEqualTo(rink.hashes);
            assertThat(events).isNotEmpty().isEqualTo(rink.events);
            assertThat(calls).isNotEmpty().isEqualTo(rink.calls);
        }
    }

    @Test
    void aPlaybackGoesToItsPluginsGivesFlagsAndKeepsItsFirstListener() {
        try (Recording recording = Recording.open(file)) {
            List<Playback> given = new ArrayList<>();
            Playback.Builder builder = Playback.builder(recording, GAME)
                    .listener(listener)
                    .plugin((playback, world) -> given.add(playback));
            assertThatThrownBy(() -> builder.listener(listener))
                    .hasMessage("the playback has a listener already: let that one call the other");
            Playback playback = builder.build();
            assertThat(given).containsExactly(playback);

            Set<Boolean> seen = new HashSet<>();
            for (long tick = recording.firstTick(); tick <= recording.lastTick(); tick++) {
                playback.seek(tick);
                playback.simulation().forEach(Pucks.Pilot.class, pilot -> {
                    assertThat(playback.is(pilot, Pucks.Pilot.HOP))
                            .isEqualTo(playback.simulation().is(pilot, Pucks.Pilot.HOP));
                    seen.add(playback.is(pilot, Pucks.Pilot.HOP));
                });
            }
            assertThat(seen).containsExactlyInAnyOrder(true, false);
            assertThatThrownBy(((Simulation) playback.simulation())::step)
                    .hasMessageEndingWith("its state comes from a recording");
        }
    }

    @Test
    void seeksToAnyTickWithTheMessagesUpToIt() {
        try (Recording recording = Recording.open(file)) {
            Playback playback = Playback.builder(recording, GAME)
                    .messages(RecordedRink.MESSAGES)
                    .listener(listener)
                    .build();
            Random random = new Random(1);
            for (int i = 0; i < 200; i++) {
                long tick = recording.firstTick() + random.nextInt(rink.hashes.size());

                playback.seek(tick);

                assertThat(playback.simulation().hash()).isEqualTo(rink.hashes.get(tick));
                assertThat(calls)
                        .isEqualTo(rink.calls.stream()
                                .filter(call -> Long.parseLong(call.substring(call.lastIndexOf(' ') + 1)) <= tick)
                                .toList());
            }
            assertThat(events).isEmpty();
        }
    }

    @Test
    void blendsBetweenTicks() {
        try (Recording recording = Recording.open(file)) {
            Playback playback =
                    Playback.builder(recording, GAME).listener(listener).build();
            playback.seek(recording.firstTick() + 20);
            List<Long> pilots = new ArrayList<>();
            playback.simulation().forEach(Pilot.class, pilots::add);
            long pilot = pilots.get(1);
            double before = playback.getDouble(pilot, Pucks.Puck.X);

            playback.advance(1_000_000_000 / 60 / 4);

            double after = Fixed.toUnits(playback.simulation().get(pilot, Pucks.Puck.X));
            assertThat(after).isNotEqualTo(before);
            assertThat(playback.getDouble(pilot, Pucks.Puck.X)).isCloseTo(before + (after - before) / 4, within(1e-4));
        }
    }

    @Test
    void staysWatchableWhenTheComponentsChange() {
        Game later = Game.builder().components(Puck.class).build();
        try (Recording recording = Recording.open(file)) {
            Playback then = Playback.builder(recording, GAME).build();
            Playback now = Playback.builder(recording, later).listener(listener).build();
            List<Double> places = new ArrayList<>();

            then.advance(Long.MAX_VALUE);
            now.advance(Long.MAX_VALUE);

            then.simulation().forEach(Pucks.Puck.class, puck -> {
                places.add(then.getDouble(puck, Pucks.Puck.X));
                assertThat(now.getDouble(puck, Puck.X))
                        .isEqualTo(Math.max(-50, Math.min(50, then.getDouble(puck, Pucks.Puck.X))));
                assertThat(now.getDouble(puck, Puck.SPIN)).isEqualTo(7);
            });
            assertThat(places).anyMatch(x -> x > 50).anyMatch(x -> x != 0 && Math.abs(x) < 50);
            assertThat(recording.verify(later).orElseThrow().description())
                    .isEqualTo("the game no longer declares Dart");
        }
    }

    @Test
    void verifiesThoughServerCodeMeddled() {
        try (Recording recording = Recording.open(file)) {
            assertThat(recording.verify(GAME)).isEmpty();
        }
    }

    @ParameterizedTest
    @CsvSource({
        "field, 'Puck.y of entity \\S+ is 1.0 instead of 0.0'",
        "spawn, 'Identity.children of entity \\S+ is \\d+ instead of \\d+'",
        "despawn, 'entity.present of entity \\S+ is false instead of true'",
        "event, 'the event burst of entity \\S+ is not in the recording'",
        "throw, 'a system threw .*no such change'"
    })
    void verifyNamesTheFirstTickAndFieldThatDiffer(String change, String description) {
        long tick = RecordedRink.START_TICK + 150;
        Game changed = Pucks.builder()
                .system(Phase.REACTION, () -> new Change(change, tick))
                .build();

        try (Recording recording = Recording.open(file)) {
            assertThat(recording.verify(changed).orElseThrow().toString())
                    .matches("at tick " + tick + ", " + description);
        }
    }

    private static final class Change extends SimSystem {
        private final String what;
        private final long fromTick;

        Change(String what, long fromTick) {
            super(Aspect.all(Pilot.class));
            this.what = what;
            this.fromTick = fromTick;
        }

        @Override
        protected void process(Rows rows) {
            if (tick() >= fromTick) {
                int row = rows.get(0);
                switch (what) {
                    case "field" -> set(Pucks.Puck.Y, row, Fixed.ONE);
                    case "spawn" -> spawn(row);
                    case "despawn" -> despawn(row);
                    case "event" -> emit(Pucks.BURST, row);
                    default -> throw new IllegalStateException("no such change");
                }
            }
        }
    }

    @Test
    void formatOneStillPlaysAndVerifies() throws Exception {
        Path kept = Path.of(Objects.requireNonNull(getClass().getResource("rink-format-1.sidestep"))
                .toURI());
        try (Recording recording = Recording.open(kept)) {
            Playback playback = Playback.builder(recording, GAME)
                    .messages(RecordedRink.MESSAGES)
                    .listener(listener)
                    .build();
            playback.advance(Long.MAX_VALUE);

            assertThat(recording.formatVersion()).isOne();
            assertThat(playback.simulation().hash()).isEqualTo(rink.hashes.get(recording.lastTick()));
            assertThat(calls).isEqualTo(rink.calls);
            assertThat(recording.verify(GAME)).isEmpty();
        }
    }

    @Test
    void anExistingFileIsOverwrittenOnlyWhenAsked() throws IOException {
        byte[] before = Files.readAllBytes(file);

        assertThatThrownBy(() -> Recorder.builder(file).start(rink.stepper.cell))
                .isInstanceOf(RecordingException.class)
                .hasMessage("cannot record to " + file + ": it already exists");
        assertThat(file).hasBinaryContent(before);

        Recorder recorder = Recorder.builder(file).overwrite(true).start(rink.stepper.cell);
        long lastUnrecordedTick = rink.stepper.world().tick();
        rink.stepper.runMillis(100);
        recorder.close();

        try (Recording recording = Recording.open(file)) {
            assertThat(recording.firstTick()).isEqualTo(lastUnrecordedTick + 1);
            assertThat(recording.verify(GAME)).isEmpty();
        }
    }

    @Test
    void fileCutAnywherePlaysUpToTheCutAndSaysSo() throws IOException {
        byte[] whole = Files.readAllBytes(file);
        Set<Long> lastTicks = new HashSet<>();
        for (int length = whole.length - 1; length >= 0; length -= 53) {
            Files.write(file, Arrays.copyOf(whole, length));
            try (Recording recording = Recording.open(file)) {
                assertThat(recording.isComplete()).isFalse();
                if (lastTicks.add(recording.lastTick())) {
                    Playback playback = Playback.builder(recording, GAME)
                            .messages(RecordedRink.MESSAGES)
                            .listener(listener)
                            .build();
                    playback.seek(Long.MAX_VALUE);
                    assertThat(playback.simulation().hash()).isEqualTo(rink.hashes.get(recording.lastTick()));
                }
            } catch (RecordingException e) {
                assertThat(e)
                        .hasMessageEndingWith(
                                length < 8 ? "not a Sidestep recording" : "cut short before its first tick");
                assertThat(lastTicks).hasSize(5);
            }
        }
    }

    @Test
    void flippedBitIsFoundWhereverItIs() throws IOException {
        byte[] whole = Files.readAllBytes(file);
        for (int i = Long.BYTES; i < whole.length; i += i < 60 || i > whole.length - 60 ? 1 : 97) {
            byte[] damaged = whole.clone();
            damaged[i] ^= (byte) (1 << i % 8);
            Files.write(file, damaged);

            assertThatThrownBy(() -> Recording.open(file))
                    .isInstanceOf(RecordingException.class)
                    .hasMessageStartingWith("cannot read " + file + ": it is damaged (");
        }
    }
}
