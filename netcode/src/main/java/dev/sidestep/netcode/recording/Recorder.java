package dev.sidestep.netcode.recording;

import dev.sidestep.ecs.internal.Internals;
import dev.sidestep.ecs.internal.engine.Engine;
import dev.sidestep.ecs.internal.guard.ThreadGuard;
import dev.sidestep.netcode.Cell;
import dev.sidestep.netcode.internal.message.Control;
import dev.sidestep.netcode.internal.message.MessageCodec;
import dev.sidestep.netcode.internal.server.CellHooks;
import dev.sidestep.netcode.internal.server.TickObserver;
import dev.sidestep.netcode.internal.stored.file.RecordingFailure;
import dev.sidestep.netcode.internal.stored.recording.TickWriter;
import dev.sidestep.netcode.internal.stored.state.Header;
import dev.sidestep.netcode.internal.stored.state.Stage;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Optional;

/**
 * Writes a cell to a file that {@link Recording} reads: its settings, declarations and setup, and from then on every
 * tick's inputs, state and events, and its {@linkplain Cell#broadcast broadcasts}.
 *
 * <pre>{@code
 * try (Recorder recorder = Recorder.builder(file).start(cell)) {
 *     // poll the server
 * }
 * }</pre>
 *
 * <p>The tick only codes what changed, and allocates only when the world grows. A thread of the recorder's own writes
 * it out, in blocks of up to a second. If eight blocks are waiting, or the disk is full, the recording ends there and
 * the cell plays on: {@link #failure} says why, and the file plays up to that point.
 *
 * <p>It follows the server's rule for threads. The file holds every field, even those that
 * are sent to nobody.
 */
public final class Recorder implements AutoCloseable {
    private final Path file;
    private final List<TickObserver> observers;
    private final ThreadGuard guard;
    private final TickWriter writer;
    private final TickObserver observer = new Observer();

    private Recorder(Builder options, Cell cell) throws IOException {
        file = options.file;
        CellHooks hooks = Internals.of(cell);
        guard = hooks.guard;
        guard.check("Recorder.Builder.start");
        Engine engine = Internals.of(cell.simulation());
        Header header = new Header(
                cell.name(),
                cell.simulation().game().tickRateHz(),
                hooks.ticksPerSnapshot,
                engine.tick() + 1,
                hooks.setup,
                engine.schema().components(),
                engine.schema().events(),
                hooks.messages.declarations());
        WritableByteChannel channel = options.overwrite
                ? FileChannel.open(
                        file, StandardOpenOption.WRITE, StandardOpenOption.CREATE, StandardOpenOption.TRUNCATE_EXISTING)
                : FileChannel.open(file, StandardOpenOption.WRITE, StandardOpenOption.CREATE_NEW);
        writer = new TickWriter(channel, header, engine, options.waitForDisk);
        observers = hooks.observers;
        observers.add(observer);
    }

    /** Starts on a recorder that writes to {@code file}. By convention its name ends in {@code .sidestep}. */
    public static Builder builder(Path file) {
        return new Builder(file);
    }

    /** Why the recording has ended early, if it has. */
    public Optional<RecordingException> failure() {
        guard.check("Recorder.failure");
        RecordingFailure failure = writer.failure();
        return failure == null ? Optional.empty() : Optional.of(RecordingException.writing(file, failure));
    }

    /**
     * Ends the file after the last whole tick, and waits until it is written. A second call does nothing.
     *
     * @throws RecordingException if the recording ended early, or could not be finished
     */
    @Override
    public void close() {
        guard.check("Recorder.close");
        if (observers.remove(observer)) {
            writer.close();
            Optional<RecordingException> failure = failure();
            if (failure.isPresent()) {
                throw failure.get();
            }
        }
    }

    private final class Observer implements TickObserver {
        @Override
        public void beforeSystems() {
            writer.record(Stage.INPUTS);
        }

        @Override
        public void afterSystems() {
            writer.record(Stage.SYSTEMS);
        }

        @Override
        public void afterTick() {
            writer.record(Stage.AFTERMATH);
        }

        @Override
        public void beforeRestore() {
            writer.abandon("the cell was restored from a save, and a recording's ticks cannot jump");
        }

        @Override
        public void broadcast(MessageCodec.Encoded message) {
            writer.recordMessage(message.type - Control.FIRST_GAME_TYPE, message.body);
        }
    }

    /** How a file is written. Get one from {@link Recorder#builder}. */
    public static final class Builder {
        private final Path file;
        private boolean overwrite;
        private boolean waitForDisk;

        private Builder(Path file) {
            this.file = file;
        }

        /** Sets whether an existing file is replaced. By default it is left alone, and {@link #start} fails. */
        public Builder overwrite(boolean overwrite) {
            this.overwrite = overwrite;
            return this;
        }

        /** For a server on simulated time, which may outrun any disk: makes the tick wait instead of ending the file. */
        public Builder waitForDisk(boolean wait) {
            waitForDisk = wait;
            return this;
        }

        /**
         * Creates the file and starts the writer thread. The first tick recorded is the next one that the cell runs.
         *
         * @throws RecordingException if the file exists, or cannot be written
         * @throws IllegalStateException if the cell has no simulation
         */
        public Recorder start(Cell cell) {
            try {
                return new Recorder(this, cell);
            } catch (IOException e) {
                throw RecordingException.writing(file, new RecordingFailure(e));
            }
        }
    }
}
