package dev.sidestep.netcode.internal.stored.recording;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidestep.ecs.Game;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.ecs.internal.Internals;
import dev.sidestep.ecs.internal.schema.Schema;
import dev.sidestep.netcode.Pucks;
import dev.sidestep.netcode.Pucks.Pilot;
import dev.sidestep.netcode.Pucks.Puck;
import dev.sidestep.netcode.internal.stored.state.Header;
import dev.sidestep.netcode.internal.stored.state.Stage;
import dev.sidestep.netcode.recording.Recording;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TickWriterTest {
    private static final int TICK_RATE_HZ = 60;

    /** A disk that can fill up or stall. */
    private static final class Disk implements WritableByteChannel {
        final ByteArrayOutputStream contents = new ByteArrayOutputStream();
        volatile int capacityBytes = Integer.MAX_VALUE;
        volatile CountDownLatch stall = new CountDownLatch(0);
        volatile boolean isOpen = true;

        @Override
        public int write(ByteBuffer bytes) throws IOException {
            try {
                stall.await();
            } catch (InterruptedException e) {
                throw new IOException(e);
            }
            if (contents.size() >= capacityBytes) {
                throw new IOException("No space left on device");
            }
            contents.write(bytes.get());
            return 1;
        }

        @Override
        public boolean isOpen() {
            return isOpen;
        }

        @Override
        public void close() {
            isOpen = false;
        }
    }

    private final Game game = Pucks.builder().build();
    private final Simulation simulation = Simulation.create(game);
    private final long pilot = simulation.spawn(Puck.class, Pilot.class);
    private final Disk disk = new Disk();
    private final Path file;

    TickWriterTest(@TempDir Path folder) {
        file = folder.resolve("disk.sidestep");
    }

    @Test
    void stalledDiskEndsTheRecordingAndNeverTheTick() throws IOException {
        TickWriter writer = start(false);
        disk.stall = new CountDownLatch(1);

        play(writer, 20);

        assertThat(writer.failure()).hasMessageContaining("the disk is too slow");
        disk.stall.countDown();
        writer.close();
        assertThat(ticksUpToTheCut()).isEqualTo(BlockWriter.BLOCKS * TICK_RATE_HZ);
    }

    @Test
    void fullDiskIsNamedAndWhatWasWrittenPlays() throws IOException {
        TickWriter writer = start(true);
        disk.capacityBytes = disk.contents.size() + 1000;

        play(writer, 60);
        writer.close();

        assertThat(writer.failure()).hasMessage("No space left on device");
        assertThat(disk.isOpen()).isFalse();
        assertThat(ticksUpToTheCut()).isBetween(60L, 1200L);
    }

    @Test
    void steadyTicksAllocateNothing() throws IOException {
        com.sun.management.ThreadMXBean threads =
                ManagementFactory.getPlatformMXBean(com.sun.management.ThreadMXBean.class);
        TickWriter writer = start(true);
        long least = Long.MAX_VALUE;

        for (int round = 0; round < 10; round++) {
            long before = threads.getCurrentThreadAllocatedBytes();
            play(writer, 10);
            least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
        }
        writer.close();

        assertThat(writer.failure()).isNull();
        assertThat(least).isZero();
    }

    private TickWriter start(boolean waits) throws IOException {
        Schema schema = Internals.of(game);
        Header header =
                new Header("rink", TICK_RATE_HZ, 2, 1, new byte[0], schema.components(), schema.events(), List.of());
        return new TickWriter(disk, header, Internals.of(simulation), waits);
    }

    private void play(TickWriter writer, int seconds) {
        for (int tick = 0; tick < seconds * TICK_RATE_HZ; tick++) {
            simulation.set(pilot, Pilot.PUSH_X, tick / 7 % 3 - 1);
            simulation.set(pilot, Pilot.HOP, 1);
            writer.record(Stage.INPUTS);
            simulation.step();
            writer.record(Stage.SYSTEMS);
            writer.record(Stage.AFTERMATH);
        }
    }

    private long ticksUpToTheCut() throws IOException {
        try (Recording recording = Recording.open(Files.write(file, disk.contents.toByteArray()))) {
            assertThat(recording.isComplete()).isFalse();
            assertThat(recording.verify(game)).isEmpty();
            return recording.lastTick();
        }
    }
}
