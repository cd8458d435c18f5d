package dev.sidestep.netcode.internal.stored.state;

import dev.sidestep.ecs.Simulation;
import dev.sidestep.ecs.internal.engine.Engine;
import dev.sidestep.ecs.internal.engine.Entities;
import dev.sidestep.ecs.internal.schema.Schema;
import dev.sidestep.ecs.internal.storage.Table;
import java.util.BitSet;

/** Puts a state that was read from a file into a simulation, whose game may have changed since. */
public final class StateCopier {
    private final StateCodec state;
    private final SchemaMapping mapping;
    private final Schema schema;
    private final BitSet recordedRows = new BitSet();

    public StateCopier(StateCodec state, SchemaMapping mapping, Schema schema) {
        this.state = state;
        this.mapping = mapping;
        this.schema = schema;
    }

    /** Copies the recorded state into a simulation, changing only what differs. Values are clamped to its ranges. */
    public void copyTo(Engine engine) {
        Entities entities = engine.entities();
        Table table = engine.table();
        entities.flush();
        for (int row = firstUnrecordedRow(table); row < table.rowLimit(); row = recordedRows.nextClearBit(row + 1)) {
            if (table.isAlive(row)) {
                entities.destroy(row);
            }
        }
        entities.flush();
        for (int from = 0; from < state.rows(); from++) {
            if (state.mask(from) != 0) {
                int row = table.row(state.id(from));
                copyRow(from, engine, row == Table.NO_ROW ? entities.create(state.id(from)) : row);
            }
        }
        entities.flush();
    }

    /** Marks the rows that hold a recorded entity, and returns the first other row, which may be empty. */
    private int firstUnrecordedRow(Table table) {
        recordedRows.clear();
        for (int from = 0; from < state.rows(); from++) {
            int row = state.mask(from) == 0 ? Table.NO_ROW : table.row(state.id(from));
            if (row != Table.NO_ROW) {
                recordedRows.set(row);
            }
        }
        return recordedRows.nextClearBit(0);
    }

    /** An entity of the table that the recording lacks, or none. */
    public long unrecordedEntity(Table table) {
        for (int row = firstUnrecordedRow(table); row < table.rowLimit(); row = recordedRows.nextClearBit(row + 1)) {
            if (table.isAlive(row)) {
                return table.id(row);
            }
        }
        return Simulation.NO_ENTITY;
    }

    private void copyRow(int from, Engine engine, int row) {
        Table table = engine.table();
        long mask = mapping.mask(state.mask(from), table.mask(row));
        engine.entities().setComponents(row, mask);
        for (LaneMapping mapped : mapping.lanes) {
            int lane = mapped.lane();
            if (schema.hasLane(mask, lane)) {
                int value = mapped.fit(state.value(mapped.recordedLane(), from));
                if (value != table.column(lane)[row] && !schema.field(lane).isInput()) {
                    engine.entities().markOverwritten(row);
                }
                table.column(lane)[row] = value;
            }
        }
    }
}
