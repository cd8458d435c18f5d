package dev.sidestep.movement.internal.system;

import static dev.sidestep.movement.internal.PrivateFields.TRAVEL_DIRECTION;
import static dev.sidestep.movement.internal.PrivateFields.TRAVEL_LAST_STEP;
import static dev.sidestep.movement.internal.PrivateFields.TRAVEL_LOOPS;
import static dev.sidestep.movement.internal.PrivateFields.TRAVEL_PART;
import static dev.sidestep.movement.internal.PrivateFields.TRAVEL_PLACE;
import static dev.sidestep.movement.internal.PrivateFields.TRAVEL_SINCE;

import com.artemis.Aspect;
import dev.sidestep.ecs.Rows;
import dev.sidestep.ecs.SimSystem;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.movement.component.Body;
import dev.sidestep.movement.component.Travel;
import dev.sidestep.movement.internal.mesh.LevelGeometry;
import dev.sidestep.movement.internal.mesh.LivePart;
import dev.sidestep.movement.internal.mesh.Timetable;
import java.util.Arrays;
import java.util.function.Function;

/**
 * Works out where the moving parts are, and does the work of {@code MovingParts}. A part's place follows from its fields and the
 * tick, so it is found when somebody asks, and a tick itself changes nothing.
 */
public final class TravelSystem extends SimSystem {
    private final LevelGeometry geometry;
    private final Object facade;
    private LivePart[] parts = {};
    private int[] rowsOfParts = {};

    /** @param makeFacade makes the public {@code MovingParts}, a type that this package cannot name without a cycle */
    public TravelSystem(LevelGeometry geometry, Function<TravelSystem, Object> makeFacade) {
        // It needs no rows, and a game whose level has no moving parts does not register their component.
        super(Aspect.all(Body.class).exclude(Body.class));
        this.geometry = geometry;
        facade = makeFacade.apply(this);
    }

    public Object facade() {
        return facade;
    }

    @Override
    protected void initialize() {
        parts = geometry.newParts(tickRateHz());
        rowsOfParts = new int[parts.length];
    }

    @Override
    protected void process(Rows rows) {}

    /**
     * Brings the parts up to date, and returns them. Between ticks several threads may ask at once, and only the first changes
     * anything.
     */
    public synchronized LivePart[] locateParts() {
        if (parts.length == 0) {
            return parts;
        }
        Arrays.fill(rowsOfParts, NO_ROW);
        Rows rows = rowsWith(Travel.class);
        for (int i = 0; i < rows.size(); i++) {
            if (isPart(rows.get(i))) {
                rowsOfParts[get(TRAVEL_PART, rows.get(i)) - 1] = rows.get(i);
            }
        }
        for (int i = 0; i < parts.length; i++) {
            int row = rowsOfParts[i];
            parts[i].entity = row == NO_ROW ? Simulation.NO_ENTITY : entity(row);
            if (row != NO_ROW) {
                parts[i].moveTo(placeAt(row, tick() - 1.0), placeAt(row, (double) tick()));
            }
        }
        return parts;
    }

    /** The array that {@link #locateParts} updates, for a system to keep. */
    public LivePart[] parts() {
        return parts;
    }

    public LivePart part(long entity) {
        return partOf(partRow(entity));
    }

    public double placeAt(long entity, double tick) {
        return placeAt(partRow(entity), tick);
    }

    public double place(long entity) {
        return placeAt(entity, (double) tick());
    }

    /** Which way it will go in the next tick, if any. */
    public int direction(long entity) {
        return step(partRow(entity), tick() + 1);
    }

    /**
     * Sets a part's direction from the next tick on. To ask for what it does already changes nothing, and so costs no
     * bandwidth.
     */
    public void start(long entity, int direction, boolean loops) {
        int row = partRow(entity);
        Timetable timetable = partOf(row).timetable;
        int place = (int) placeAt(row, (double) tick());
        if (timetable.isClosed && direction > 0 && place == timetable.lengthTicks) {
            place = 0;
        } else if (direction == get(TRAVEL_DIRECTION, row) && loops == is(TRAVEL_LOOPS, row)) {
            return;
        }
        set(TRAVEL_LAST_STEP, row, step(row, tick()));
        set(TRAVEL_PLACE, row, place);
        set(TRAVEL_SINCE, row, tick());
        set(TRAVEL_DIRECTION, row, direction);
        set(TRAVEL_LOOPS, row, loops);
    }

    /** Which way it goes in a tick. */
    private int step(int row, long tick) {
        double change = placeAt(row, (double) tick) - placeAt(row, tick - 1.0);
        // A longer change has crossed the seam of a closed path, whose end is its start.
        int lengthTicks = partOf(row).timetable.lengthTicks;
        return (int) Math.signum(Math.abs(change) > 1 ? change - Math.signum(change) * lengthTicks : change);
    }

    private double placeAt(int row, double tick) {
        Timetable timetable = partOf(row).timetable;
        double elapsed = tick - (double) get(TRAVEL_SINCE, row);
        int place = get(TRAVEL_PLACE, row);
        return elapsed < 0
                ? timetable.after(place, get(TRAVEL_LAST_STEP, row) * Math.max(-1, elapsed), timetable.isClosed)
                : timetable.after(place, get(TRAVEL_DIRECTION, row) * elapsed, is(TRAVEL_LOOPS, row));
    }

    private boolean isPart(int row) {
        return has(Travel.class, row) && get(TRAVEL_PART, row) >= 1 && get(TRAVEL_PART, row) <= parts.length;
    }

    private LivePart partOf(int row) {
        return parts[get(TRAVEL_PART, row) - 1];
    }

    private int partRow(long entity) {
        if (entity == Simulation.NO_ENTITY) {
            throw new IllegalArgumentException(
                    "NO_ENTITY is not a moving part: a part has an entity only once the server has called"
                            + " spawnMovingParts, and on a client once that has arrived");
        }
        int row = row(entity);
        if (row == NO_ROW || parts.length == 0 || !isPart(row)) {
            throw new IllegalArgumentException("entity " + Simulation.describe(entity) + " is not a moving part");
        }
        return row;
    }
}
