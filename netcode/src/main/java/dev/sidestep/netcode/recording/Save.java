package dev.sidestep.netcode.recording;

import dev.sidestep.ecs.Simulation;
import dev.sidestep.ecs.internal.Internals;
import dev.sidestep.ecs.internal.engine.Engine;
import dev.sidestep.netcode.Cell;
import dev.sidestep.netcode.CellDescription;
import dev.sidestep.netcode.CellHandler;
import dev.sidestep.netcode.internal.server.CellHooks;
import dev.sidestep.netcode.internal.stored.file.RecordingFailure;
import dev.sidestep.netcode.internal.stored.file.WholeFiles;
import dev.sidestep.netcode.internal.stored.save.SaveCodec;
import dev.sidestep.netcode.internal.stored.save.SavedWorld;
import dev.sidestep.netcode.internal.stored.state.Header;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A simulation's whole state at one tick, in a form that outlives the process and changes to the game: its entities with
 * their ids and every field, the ids that later spawns will get, and the tick. It serves a saved game, a restarted round, and
 * a match that moves to another server.
 *
 * <pre>{@code
 * Save.of(cell).write(file);
 *
 * Save save = Save.read(file);
 * save.restore(server.newCell(save.cellName()).game(loader.load(save)).setup(save.setup()).handler(handler).open());
 * }</pre>
 *
 * <p>Components and fields are matched by name. One that the game has lost is passed over, a new field has its initial value,
 * and values are held to today's ranges. The bytes need not be trusted, but the name and setup in them need the same care as
 * those from an unknown server. They hold even the fields that are sent to nobody.
 *
 * <p>Immutable, so any thread may write one out. For rolling back within a process, {@link Simulation#save()} is much faster.
 */
public final class Save implements CellDescription {
    private final Header header;
    private final byte[] bytes;

    private Save(Header header, byte[] bytes) {
        this.header = header;
        this.bytes = bytes;
    }

    /**
     * Saves a cell's simulation, with the cell's name and setup. The keys that its members hold are let go in the save.
     *
     * @throws IllegalStateException if the cell has no simulation
     * @throws RecordingException if the state is above the limits of a file
     */
    public static Save of(Cell cell) {
        Simulation simulation = cell.simulation();
        long[] avatars = cell.members().stream()
                .flatMapToLong(
                        member -> IntStream.range(0, member.localPlayers()).mapToLong(member::avatar))
                .filter(simulation::exists)
                .toArray();
        CellHooks hooks = Internals.of(cell);
        return of(simulation, cell.name(), hooks.ticksPerSnapshot, hooks.setup, avatars);
    }

    /** The same for a simulation alone, with an empty name and setup. */
    public static Save of(Simulation simulation) {
        return of(simulation, "", 1, new byte[0], new long[0]);
    }

    private static Save of(Simulation simulation, String name, int ticksPerSnapshot, byte[] setup, long[] avatars) {
        Engine engine = Internals.of(simulation);
        engine.access().checkRead("Save.of");
        checkBetweenTicks(engine);
        engine.entities().flush();
        Header header = new Header(
                name,
                simulation.game().tickRateHz(),
                ticksPerSnapshot,
                engine.tick(),
                setup,
                engine.schema().components(),
                List.of(),
                List.of());
        try {
            return new Save(header, SaveCodec.encode(header, engine, avatars));
        } catch (RecordingFailure e) {
            throw RecordingException.of("cannot save", e);
        }
    }

    /**
     * Reads what {@link #toBytes} gave, in this release or an earlier one, and checks all of it.
     *
     * @throws RecordingException if it is cut short or damaged, or has a newer format
     */
    public static Save fromBytes(byte[] bytes) {
        try {
            return checked(bytes.clone());
        } catch (RecordingFailure e) {
            throw RecordingException.of("cannot read the save", e);
        }
    }

    /**
     * As {@link #fromBytes}, from a file.
     *
     * @throws RecordingException also if the file cannot be read
     */
    public static Save read(Path file) {
        try {
            return checked(WholeFiles.read(file, SaveCodec.MAX_BYTES));
        } catch (RecordingFailure e) {
            throw RecordingException.reading(file, e);
        }
    }

    private static Save checked(byte[] bytes) {
        return new Save(SaveCodec.decode(bytes).header, bytes);
    }

    /** What a file of it would hold, for a database or an upload. */
    public byte[] toBytes() {
        return bytes.clone();
    }

    /**
     * Writes a file, and waits until it is on the device. An earlier file of that name is replaced in one step once the new one
     * is whole, so neither a crash nor a full disk harms it. By convention the name ends in {@code .save}.
     *
     * @throws RecordingException if it cannot be written
     */
    public void write(Path file) {
        try {
            WholeFiles.replace(file, bytes);
        } catch (RecordingFailure e) {
            throw RecordingException.of("cannot save to " + file, e);
        }
    }

    /** The last tick that had run. */
    public long tick() {
        return header.firstTick();
    }

    @Override
    public String cellName() {
        return header.cellName();
    }

    @Override
    public int tickRateHz() {
        return header.tickRateHz();
    }

    @Override
    public byte[] setup() {
        return header.setup().clone();
    }

    /**
     * Replaces the state and the tick of a cell. Its members {@linkplain CellHandler#onLeave leave}, the handler {@linkplain
     * CellHandler#onRestore is told}, and they {@linkplain CellHandler#onJoin join} again on the same connections. That
     * happens at once if the cell has no members and no poll is running, and otherwise between ticks in this poll or the next.
     * A {@link Recorder} of the cell ends there, so close it first.
     *
     * @throws IllegalArgumentException if the cell's game has none of the saved components
     * @throws IllegalStateException if the cell is closed or has no simulation
     */
    public void restore(Cell cell) {
        SavedWorld world = worldFor(Internals.of(cell.simulation()));
        Internals.of(cell).restorer.accept(world::restore);
    }

    /**
     * Replaces the state and the tick of a simulation that the game steps itself. Every entity is made anew, so ordinary Artemis
     * components are gone.
     *
     * @throws IllegalArgumentException if its game has none of the saved components
     * @throws IllegalStateException if it is a cell's: {@linkplain #restore(Cell) restore the cell}
     */
    public void restore(Simulation simulation) {
        Engine engine = Internals.of(simulation);
        engine.access().checkStep("Save.restore");
        worldFor(engine).restore(engine);
    }

    private SavedWorld worldFor(Engine engine) {
        checkBetweenTicks(engine);
        SavedWorld world = SaveCodec.decode(bytes);
        world.checkFits(engine.schema());
        return world;
    }

    private static void checkBetweenTicks(Engine engine) {
        if (engine.isTicking()) {
            throw new IllegalStateException("a system cannot save or restore: do that between ticks");
        }
    }
}
