package dev.sidestep.netcode.recording;

import dev.sidestep.ecs.Game;
import dev.sidestep.ecs.internal.schema.Declaration;
import dev.sidestep.netcode.CellDescription;
import dev.sidestep.netcode.GameLoader;
import dev.sidestep.netcode.internal.stored.file.RecordingFailure;
import dev.sidestep.netcode.internal.stored.recording.RecordingFile;
import dev.sidestep.netcode.internal.stored.recording.Verifier;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * A file that a {@link Recorder} wrote. Hand it to the game's {@link GameLoader}, then {@linkplain Playback#builder play}
 * or {@link #verify} it. The file need not be trusted, but its name, setup and messages need the same care as
 * those from an unknown server. Not thread-safe.
 */
public final class Recording implements CellDescription, AutoCloseable {
    /** Where a game stops doing what was recorded. Immutable. */
    public static final class Divergence {
        private final long tick;
        private final String description;

        private Divergence(long tick, String description) {
            this.tick = tick;
            this.description = description;
        }

        /** The first tick at whose end something differed. */
        public long tick() {
            return tick;
        }

        /** One line that names the field or event, its entity and both values. */
        public String description() {
            return description;
        }

        @Override
        public String toString() {
            return "at tick " + tick + ", " + description;
        }
    }

    final Path path;
    final RecordingFile file;

    private Recording(Path path, RecordingFile file) {
        this.path = path;
        this.file = file;
    }

    /**
     * Opens a file and checks all of its checksums. One that was cut short opens, and {@link #isComplete} says so.
     *
     * @throws RecordingException if it cannot be read, is damaged, has a newer format or holds no tick
     */
    public static Recording open(Path path) {
        try {
            return new Recording(path, RecordingFile.open(path));
        } catch (RecordingFailure e) {
            throw RecordingException.reading(path, e);
        }
    }

    /** The version of the file's format, from 1 on. */
    public int formatVersion() {
        return file.version();
    }

    @Override
    public String cellName() {
        return file.header().cellName();
    }

    @Override
    public int tickRateHz() {
        return file.header().tickRateHz();
    }

    /** How often the cell sent snapshots. The recording itself has every tick. */
    public double snapshotRateHz() {
        return (double) tickRateHz() / file.header().ticksPerSnapshot();
    }

    @Override
    public byte[] setup() {
        return file.header().setup().clone();
    }

    /** The names of the game's components at the time. */
    public List<String> componentNames() {
        return file.header().components().stream()
                .skip(1)
                .map(Declaration::name)
                .toList();
    }

    /** The first tick that was recorded. */
    public long firstTick() {
        return file.header().firstTick();
    }

    /** The last tick that can be played. */
    public long lastTick() {
        return file.lastTick();
    }

    /** Whether the recorder finished the file. If not, it was cut short after {@link #lastTick}, or is still growing. */
    public boolean isComplete() {
        return file.isComplete();
    }

    /**
     * Simulates every tick again from its recorded inputs and the edits that server code made between ticks, and
     * compares every recorded field and event.
     *
     * @return the first difference, or nothing if the game still does what was recorded
     * @throws RecordingException if a tick is damaged
     */
    public Optional<Divergence> verify(Game game) {
        try {
            Verifier verifier = new Verifier(file, game);
            return Optional.ofNullable(verifier.firstDifference()).map(what -> new Divergence(verifier.tick(), what));
        } catch (RecordingFailure e) {
            throw RecordingException.reading(path, e);
        }
    }

    /** Closes the file, which its playbacks read as they go. */
    @Override
    public void close() {
        try {
            file.close();
        } catch (RecordingFailure e) {
            throw RecordingException.reading(path, e);
        }
    }
}
