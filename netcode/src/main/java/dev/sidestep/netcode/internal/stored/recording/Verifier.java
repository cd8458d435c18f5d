package dev.sidestep.netcode.internal.stored.recording;

import dev.sidestep.ecs.Game;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.ecs.internal.Internals;
import dev.sidestep.ecs.internal.engine.Difference;
import dev.sidestep.ecs.internal.engine.Engine;
import dev.sidestep.ecs.internal.engine.SystemFailure;
import dev.sidestep.ecs.internal.event.EventLog;
import dev.sidestep.ecs.internal.schema.EntityIds;
import dev.sidestep.ecs.internal.schema.FieldSpec;
import dev.sidestep.ecs.internal.schema.Identity;
import dev.sidestep.ecs.internal.schema.Schema;
import dev.sidestep.ecs.internal.storage.Table;
import dev.sidestep.netcode.internal.stored.state.LaneMapping;
import dev.sidestep.netcode.internal.stored.state.SchemaMapping;
import dev.sidestep.netcode.internal.stored.state.Stage;
import org.jspecify.annotations.Nullable;

/** Runs a game's systems on a recording's inputs and outside edits, and compares each tick with what was recorded. */
public final class Verifier {
    private final RecordingFile file;
    private final Engine engine;
    private final Schema schema;
    private final Table table;
    private final TickCursor cursor;
    private final int[] expected;
    private final int[] actual;

    public Verifier(RecordingFile file, Game game) {
        this.file = file;
        engine = Internals.of(Simulation.create(game));
        schema = engine.schema();
        table = engine.table();
        cursor = new TickCursor(file, schema);
        expected = new int[schema.laneCount()];
        actual = new int[schema.laneCount()];
    }

    /** The tick in which {@link #firstDifference} stopped. */
    public long tick() {
        return Math.max(cursor.tick(), file.header().firstTick());
    }

    /** The first thing that differs, in one line, or null. */
    public @Nullable String firstDifference() {
        if (!cursor.mapping.missing.isEmpty()) {
            return "the game no longer declares " + cursor.mapping.missing.get(0);
        }
        engine.setTick(cursor.tick());
        String difference = null;
        while (difference == null && cursor.tick() < file.lastTick()) {
            difference = checkNextTick();
        }
        return difference;
    }

    private @Nullable String checkNextTick() {
        cursor.read(Stage.INPUTS);
        try {
            cursor.copyTo(engine);
            engine.stepAll();
        } catch (RuntimeException e) {
            return "a system threw " + (e instanceof SystemFailure ? e.getCause() : e);
        }
        cursor.read(Stage.SYSTEMS);
        Difference inState = stateDifference();
        String difference = inState != null ? inState.toString() : eventDifference();
        cursor.read(Stage.AFTERMATH);
        return difference;
    }

    private @Nullable Difference stateDifference() {
        for (int from = 0; from < cursor.state.rows(); from++) {
            Difference difference = cursor.state.mask(from) == 0 ? null : entityDifference(from);
            if (difference != null) {
                return difference;
            }
        }
        long extra = cursor.copier.unrecordedEntity(table);
        return extra == Simulation.NO_ENTITY
                ? null
                : Difference.between(schema, extra, 0, expected, Identity.MASK, actual);
    }

    /** Fields that the game has gained since have no recorded value, and are expected to be what they are. */
    private @Nullable Difference entityDifference(int from) {
        long id = cursor.state.id(from);
        int row = table.row(id);
        if (row == Table.NO_ROW) {
            return Difference.between(schema, id, Identity.MASK, expected, 0, actual);
        }
        table.read(row, actual, 0);
        table.read(row, expected, 0);
        for (LaneMapping mapped : cursor.mapping.lanes) {
            expected[mapped.lane()] = mapped.translate(cursor.state.value(mapped.recordedLane(), from));
        }
        long expectedMask = cursor.mapping.mask(cursor.state.mask(from), table.mask(row));
        return Difference.between(schema, id, expectedMask, expected, table.mask(row), actual);
    }

    private @Nullable String eventDifference() {
        EventLog recorded = cursor.events();
        EventLog emitted = engine.tickEvents();
        int next = cursor.outsideEvents();
        for (int i = 0; i < emitted.size(); i++) {
            int recordedType = recordedTypeOf(emitted.typeIndex(i));
            if (recordedType == SchemaMapping.NONE) {
                continue;
            }
            if (next == recorded.size()) {
                return describe(emitted, i) + " is not in the recording";
            }
            if (recorded.typeIndex(next) != emitted.typeIndex(i) || recorded.source(next) != emitted.source(i)) {
                return describe(emitted, i) + " comes instead of " + describe(recorded, next);
            }
            for (LaneMapping mapped : cursor.mapping.payloads[recordedType]) {
                int offset = mapped.lane();
                if (recorded.payload(next, offset) != emitted.payload(i, offset)) {
                    FieldSpec field = mapped.field();
                    return field.name() + " of " + describe(emitted, i) + " is "
                            + field.describe(emitted.payload(i, offset)) + " instead of "
                            + field.describe(recorded.payload(next, offset));
                }
            }
            next++;
        }
        return next < recorded.size() ? describe(recorded, next) + " does not happen" : null;
    }

    private int recordedTypeOf(int type) {
        int index = cursor.mapping.events.length - 1;
        while (index != SchemaMapping.NONE && cursor.mapping.events[index] != type) {
            index--;
        }
        return index;
    }

    private static String describe(EventLog log, int index) {
        return "the event " + log.type(index).name() + " of entity " + EntityIds.describe(log.source(index));
    }
}
