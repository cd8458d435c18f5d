package dev.sidestep.netcode.internal.client.prediction;

import dev.sidestep.ecs.internal.engine.Engine;
import dev.sidestep.ecs.internal.schema.Audience;
import dev.sidestep.ecs.internal.schema.Schema;
import dev.sidestep.ecs.internal.storage.RowList;
import dev.sidestep.ecs.internal.storage.Table;

/**
 * Lets a replayed tick see other entities where they stood when it was first predicted. Only those within reach of a
 * predicted entity are logged, so a rollback costs the same in a world of any size.
 */
final class Neighbours {
    /** The most entities logged for a tick. Replay sees any more where they stand now. */
    private static final int MAX_PER_TICK = 128;

    private static final long PRESENT = 0;

    private final Engine engine;
    private final Schema schema;
    private final Table table;
    private final Neighbourhood neighbourhood;
    private final int[] lanes;
    private final RowLog log;

    /** The values of the entities that a replay has moved, to put back afterward. */
    private final RowLog present;

    /** By row, the number of the last replay that moved it. Nothing has to be cleared, which would take longer in a large world. */
    private long[] movedInReplay = new long[0];

    private long replay;

    /** @param reach in fixed point, along each axis */
    Neighbours(Engine engine, int capacityTicks, long reach) {
        this.engine = engine;
        neighbourhood = new Neighbourhood(reach);
        schema = engine.schema();
        table = engine.table();
        lanes = schema.lanesWhere(field -> field.audience() == Audience.EVERYONE);
        log = new RowLog(capacityTicks, lanes.length);
        present = new RowLog(1, lanes.length);
    }

    void record(long tick, RowList predicted) {
        int place = log.begin(tick);
        neighbourhood.clear();
        for (int i = 0; i < predicted.size(); i++) {
            int row = predicted.get(i);
            if (schema.isPlaced(table.mask(row))) {
                neighbourhood.add(table.column(schema.xLane())[row], table.column(schema.yLane())[row]);
            }
        }
        for (int row = 0; predicted.size() > 0 && row < table.rowLimit() && log.count(place) < MAX_PER_TICK; row++) {
            if (table.isAlive(row) && isWithinReach(row) && !predicted.contains(row)) {
                copy(row, log, place);
            }
        }
    }

    private boolean isWithinReach(int row) {
        return !schema.isPlaced(table.mask(row))
                || neighbourhood.reaches(table.column(schema.xLane())[row], table.column(schema.yLane())[row]);
    }

    /** Puts each entity that is logged in these ticks where it first was, which is out of reach until then. */
    void beginReplay(long firstTick, long lastTick, RowList predicted) {
        if (movedInReplay.length < table.capacity()) {
            movedInReplay = new long[table.capacity()];
        }
        replay++;
        int presentPlace = present.begin(PRESENT);
        for (long tick = firstTick; tick <= lastTick; tick++) {
            int place = log.find(tick);
            for (int index = 0; index < log.count(place); index++) {
                int entry = log.entry(place, index);
                int row = table.row(log.ids[entry]);
                if (row != Table.NO_ROW && movedInReplay[row] != replay && !predicted.contains(row)) {
                    movedInReplay[row] = replay;
                    copy(row, present, presentPlace);
                    write(log, entry, row);
                }
            }
        }
    }

    /** Puts a tick's entities where they were. After the tick it undoes whatever predicted systems did to them. */
    void recall(long tick, RowList predicted) {
        writeAll(log, log.find(tick), predicted);
    }

    void endReplay(RowList predicted) {
        writeAll(present, present.find(PRESENT), predicted);
    }

    private void writeAll(RowLog from, int place, RowList predicted) {
        for (int index = 0; index < from.count(place); index++) {
            int entry = from.entry(place, index);
            int row = table.row(from.ids[entry]);
            if (row != Table.NO_ROW && !predicted.contains(row)) {
                write(from, entry, row);
            }
        }
    }

    private void copy(int row, RowLog to, int place) {
        int offset = to.add(place, table.id(row), table.mask(row)) * lanes.length;
        for (int i = 0; i < lanes.length; i++) {
            to.values[offset + i] = table.column(lanes[i])[row];
        }
    }

    private void write(RowLog from, int entry, int row) {
        int differences = 0;
        for (int i = 0; i < lanes.length; i++) {
            int[] column = table.column(lanes[i]);
            differences |= column[row] ^ from.values[entry * lanes.length + i];
            column[row] = from.values[entry * lanes.length + i];
        }
        if (differences != 0) {
            engine.entities().markOverwritten(row);
        }
    }
}
