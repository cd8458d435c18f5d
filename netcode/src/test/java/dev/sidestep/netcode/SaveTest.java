package dev.sidestep.netcode;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sidestep.ecs.Field;
import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.Game;
import dev.sidestep.ecs.SimComponent;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.netcode.Pucks.Pilot;
import dev.sidestep.netcode.Pucks.Puck;
import dev.sidestep.netcode.internal.stored.recording.PlainChunks;
import dev.sidestep.netcode.recording.RecordingException;
import dev.sidestep.netcode.recording.Save;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SaveTest {
    private static final Game GAME = Pucks.builder().build();

    @TempDir
    Path folder;

    /** The pucks of a later release, which has no darts. */
    static final class Later {
        public static final class Puck extends SimComponent {
            static final Field X = Field.fixed("x", -10, 10);
            static final Field SPIN = Field.integer("spin", 0, 9).startingAt(7);
            static final Field VX = Field.integer("vx", 0, 1_000_000);
        }

        public static final class Aura extends SimComponent {}

        private Later() {}
    }

    /** Has a gap among its ids, an index in its second generation, and a pilot that has fired. */
    private static Simulation played() {
        Simulation world = Simulation.create(GAME);
        world.despawn(world.spawn(Puck.class));
        long pilot = world.spawn(Puck.class, Pilot.class);
        long gone = world.spawn(Puck.class);
        world.set(world.spawn(Puck.class), Puck.X, Fixed.of(500));
        world.despawn(gone);
        world.set(pilot, Pilot.SECRET, Long.MIN_VALUE + 5);
        world.set(pilot, Pilot.PUSH_X, 1);
        fire(world, 3);
        return world;
    }

    private static void fire(Simulation world, int shots) {
        for (int tick = 0; tick < 2 * shots; tick++) {
            boolean isDown = tick % 2 == 0;
            world.forEach(Pilot.class, pilot -> world.set(pilot, Pilot.FIRE, isDown));
            world.step();
        }
    }

    private static void assertSameFuture(Simulation restored, Simulation original) {
        assertThat(restored.tick()).isEqualTo(original.tick());
        assertThat(restored.hash()).isEqualTo(original.hash());
        for (int i = 0; i < 3; i++) {
            assertThat(restored.spawn(Puck.class, Pilot.class)).isEqualTo(original.spawn(Puck.class, Pilot.class));
            fire(restored, 10);
            fire(original, 10);
            assertThat(restored.hash()).isEqualTo(original.hash());
        }
    }

    @Test
    void aRestoredSimulationHasTheSameFutureWhateverItHeld() {
        Simulation other = played();
        other.spawn(Puck.class, Pilot.class);
        fire(other, 30);
        for (Simulation target : List.of(Simulation.create(GAME), other)) {
            Simulation original = played();
            Save.fromBytes(Save.of(original).toBytes()).restore(target);
            assertSameFuture(target, original);
        }
    }

    @Test
    void theKeptFileOfFormat1StillRestores() throws URISyntaxException {
        Save kept = Save.read(Path.of(Objects.requireNonNull(getClass().getResource("rink-format-1.save"))
                .toURI()));
        Simulation restored = Simulation.create(GAME);
        kept.restore(restored);

        assertThat(kept.tick()).isEqualTo(6);
        assertThat(kept.tickRateHz()).isEqualTo(60);
        assertSameFuture(restored, played());
    }

    @Test
    void fieldsAreMatchedByNameAndKind() {
        Simulation old = Simulation.create(GAME);
        long puck = old.spawn(Puck.class, Pilot.class);
        old.set(puck, Puck.X, Fixed.of(500));
        old.set(puck, Puck.VX, 99);
        Simulation later = Simulation.create(
                Game.builder().components(Later.Puck.class, Later.Aura.class).build());
        assertThat(later.spawn(Later.Puck.class, Later.Aura.class)).isEqualTo(puck);
        later.set(puck, Later.Puck.SPIN, 1);

        Save.of(old).restore(later);

        assertThat(later.get(puck, Later.Puck.X)).isEqualTo(Fixed.of(10));
        assertThat(later.get(puck, Later.Puck.SPIN)).isEqualTo(7);
        assertThat(later.get(puck, Later.Puck.VX)).isZero();
        assertThat(later.has(puck, Later.Aura.class)).isFalse();
    }

    @Test
    void aSaveOfAnotherGameIsRefusedWithNothingChanged() {
        Simulation other =
                Simulation.create(Game.builder().components(Later.Aura.class).build());
        other.spawn(Later.Aura.class);
        long hash = other.hash();

        assertThatThrownBy(() -> Save.of(played()).restore(other))
                .hasMessage("the save is of another game: this one has none of its components");
        assertThat(other.hash()).isEqualTo(hash);
    }

    @Test
    void theEventsOfTicksThatRunAgainAreDeliveredAgain() {
        Simulation world = played();
        List<Long> bursts = new ArrayList<>();
        world.addEventListener(event -> bursts.add(event.source()));
        world.save();
        Save save = Save.of(world);
        for (int round = 0; round < 2; round++) {
            IntStream.range(0, Pucks.DART_TICKS).forEach(tick -> world.step());
            save.restore(world);
        }
        assertThat(bursts).hasSize(6);
    }

    @Test
    void everyCutAndEveryFlippedBitIsRefused() {
        byte[] whole = Save.of(played()).toBytes();
        for (int at = 0; at < whole.length; at++) {
            byte[] cut = Arrays.copyOf(whole, at);
            assertThatThrownBy(() -> Save.fromBytes(cut))
                    .isInstanceOf(RecordingException.class)
                    .hasMessage("cannot read the save: it was cut short after " + at + " bytes");
            for (int bit = 0; bit < Byte.SIZE; bit++) {
                byte[] flipped = whole.clone();
                flipped[at] ^= (byte) (1 << bit);
                assertThatThrownBy(() -> Save.fromBytes(flipped))
                        .isInstanceOf(RecordingException.class)
                        .hasMessageContaining(at < Long.BYTES ? "not a Sidestep save" : "fails its checksum");
            }
        }
        assertThatThrownBy(() -> Save.fromBytes(Arrays.copyOf(whole, whole.length + 1)))
                .hasMessageContaining("more follows its end");
    }

    @Test
    void forgedContentsAreRefusedOrRestoreToASoundSimulation() throws IOException {
        Path file = folder.resolve("rink.save");
        Save.of(played()).write(file);
        byte[] plain = PlainChunks.of(file);
        SaveTarget target = new SaveTarget();
        SplittableRandom random = new SplittableRandom(1);
        int accepted = 0;
        for (int i = 0; i < 1500; i++) {
            byte[] forged = plain.clone();
            forged[forged.length - 1 - random.nextInt(i % 3 == 0 ? forged.length : 200)] = (byte) random.nextInt(256);
            accepted += target.accepts(forged) ? 1 : 0;
        }
        assertThat(accepted).isBetween(100, 1400);
    }

    @Test
    void aWriteThatFailsLeavesTheLastGoodFileAndNoOther() {
        Path file = folder.resolve("rink.save");
        Simulation world = played();
        Save.of(world).write(file);
        world.step();
        Save next = Save.of(world);

        // An interrupt closes the channel at its first write, as a full disk would fail there.
        Thread.currentThread().interrupt();
        try {
            assertThatThrownBy(() -> next.write(file)).hasMessageStartingWith("cannot save to " + file);
        } finally {
            assertThat(Thread.interrupted()).isTrue();
        }
        assertThat(Save.read(file).tick()).isEqualTo(6);
        assertThat(folder.toFile().list()).containsExactly("rink.save");

        next.write(file);
        assertThat(Save.read(file).tick()).isEqualTo(7);
        assertThat(folder.toFile().list()).containsExactly("rink.save");
    }

    @Test
    void aWrongPathIsNamedWithItsCause() {
        Path missing = folder.resolve("none").resolve("rink.save");
        Save save = Save.of(played());

        assertThatThrownBy(() -> Save.read(missing))
                .hasMessage("cannot read " + missing + ": no such file or directory");
        assertThatThrownBy(() -> save.write(missing))
                .hasMessage("cannot save to " + missing + ": no such file or directory");
        assertThatThrownBy(() -> Save.read(folder)).hasMessageEndingWith("it is not a file");
        assertThatThrownBy(() -> save.write(folder)).hasMessageEndingWith("it is not a file");
    }
}
