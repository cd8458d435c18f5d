package dev.sidestep.netcode.internal.client.prediction;

import dev.sidestep.ecs.internal.engine.Engine;
import dev.sidestep.ecs.internal.schema.Audience;
import dev.sidestep.ecs.internal.schema.Schema;
import dev.sidestep.ecs.internal.storage.RowList;
import dev.sidestep.ecs.internal.storage.Table;
import dev.sidestep.netcode.internal.client.render.PlayedRows;
import java.util.Arrays;

/**
 * Lets a replayed tick see other entities where they stood when it was first predicted. Only those within reach of a
 * predicted entity are logged, so a rollback costs the same in a world of any size.
 */
final class Neighbours {
    /** The most entities logged for a tick. Replay sees any more where they stand now. */
    private static final int MAX_PER_TICK = 128;

    /** A replay sees a wider component, such as a chunk of tiles, as it is now. To log it would cost more than the replay. */
    private static final int MAX_LOGGED_ELEMENTS = 64;

    private static final long PRESENT = 0;
    private static final long EVERY_COMPONENT = -1;

    private final Engine engine;
    private final Schema schema;
    private final Table table;
    private final PlayedRows played;
    private final Neighbourhood neighbourhood;
    private final int[] lanes;
    private final RowLog log;

    /** The values of the entities that a replay has moved, to put back afterward. */
    private final RowLog present;

    /** By row, the number of the last replay that moved it. Nothing has to be cleared, which would take longer in a large world. */
    private long[] movedInReplay = new long[0];

    private long replay;

    /** @param reach in fixed point, along each axis */
    Neighbours(Engine engine, PlayedRows played, int capacityTicks, long reach) {
        this.played = played;
        this.engine = engine;
        neighbourhood = new Neighbourhood(reach);
        schema = engine.schema();
        table = engine.table();
        lanes = Arrays.stream(schema.lanesWhere(field -> field.audience() == Audience.EVERYONE))
                .filter(lane ->
                        schema.components().get(schema.componentOf(lane)).elementCount() <= MAX_LOGGED_ELEMENTS
                                || !schema.field(lane).isElement())
                .toArray();
        log = new RowLog(capacityTicks, lanes.length);
        present = new RowLog(1, lanes.length);
    }

    void record(long tick, RowList predicted) {
        int place = log.begin(tick);
        neighbourhood.clear();
        for (int i = 0; i < predicted.size(); i++) {
            int row = predicted.get(i);
            if (schema.isPlaced(table.mask(row))) {
                neighbourhood.add(schema.place(table, 0, row), schema.place(table, 1, row));
            }
        }
        for (int row = 0; predicted.size() > 0 && row < table.rowLimit() && log.count(place) < MAX_PER_TICK; row++) {
            if (played.has(row) && isWithinReach(row)) {
                int offset = log.add(place, table.id(row), table.mask(row)) * lanes.length;
                for (int i = 0; i < lanes.length; i++) {
                    log.values[offset + i] = table.column(lanes[i])[row];
                }
            }
        }
    }

    private boolean isWithinReach(int row) {
        return !schema.isPlaced(table.mask(row))
                || neighbourhood.reaches(schema.place(table, 0, row), schema.place(table, 1, row));
    }

    /** Puts each entity that is logged in these ticks where it first was, which is out of reach until then. */
    void beginReplay(long firstTick, long lastTick) {
        if (movedInReplay.length < table.capacity()) {
            movedInReplay = new long[table.capacity()];
        }
        replay++;
        int presentPlace = present.begin(PRESENT);
        for (long tick = firstTick; tick <= lastTick; tick++) {
            int place = log.find(tick);
            for (int index = 0; index < log.count(place); index++) {
                int entry = log.entry(place, index);
                int row = playedRowOf(log, entry);
                if (row != Table.NO_ROW && movedInReplay[row] != replay) {
                    movedInReplay[row] = replay;
                    engine.entities().placeGrids().watch(row);
                    keepPresent(row, presentPlace);
                    write(log, entry, row);
                }
            }
        }
    }

    private void keepPresent(int row, int place) {
        int offset = present.add(place, table.id(row), EVERY_COMPONENT) * lanes.length;
        for (int i = 0; i < lanes.length; i++) {
            present.values[offset + i] = played.get(lanes[i], row);
        }
    }

    /**
     * Puts a tick's entities where they were. What the journal covers is as the replay has made it, and is logged so, since a
     * later replay may find the journal gone.
     */
    void recall(long tick) {
        int place = log.find(tick);
        for (int index = 0; index < log.count(place); index++) {
            int entry = log.entry(place, index);
            int row = playedRowOf(log, entry);
            if (row == Table.NO_ROW) {
                continue;
            }
            write(log, entry, row);
            if (played.overlay(row) != null) {
                log.masks[entry] = table.mask(row);
                for (int i = 0; i < lanes.length; i++) {
                    log.values[entry * lanes.length + i] = table.column(lanes[i])[row];
                }
            }
        }
    }

    /** Has the journal look at a replayed tick's entities, before the next tick's are put in their place. */
    void recordWrites(long tick, Journal journal) {
        int place = log.find(tick);
        for (int index = 0; index < log.count(place); index++) {
            int row = playedRowOf(log, log.entry(place, index));
            if (row != Table.NO_ROW && played.differs(row)) {
                journal.record(row);
            }
        }
    }

    void endReplay() {
        int place = present.find(PRESENT);
        for (int index = 0; index < present.count(place); index++) {
            int row = playedRowOf(present, present.entry(place, index));
            if (row != Table.NO_ROW) {
                write(present, present.entry(place, index), row);
            }
        }
    }

    private int playedRowOf(RowLog from, int entry) {
        int row = table.row(from.ids[entry]);
        return row != Table.NO_ROW && played.has(row) ? row : Table.NO_ROW;
    }

    /** A component that the entity has gained since has no earlier values, and keeps its present ones. */
    private void write(RowLog from, int entry, int row) {
        boolean isChanged = false;
        for (int i = 0; i < lanes.length; i++) {
            if (schema.hasLane(from.masks[entry], lanes[i])) {
                isChanged |= played.set(lanes[i], row, from.values[entry * lanes.length + i]);
            }
        }
        if (isChanged) {
            engine.entities().markOverwritten(row);
        }
    }
}
