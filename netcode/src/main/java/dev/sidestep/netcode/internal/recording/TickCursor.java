package dev.sidestep.netcode.internal.recording;

import dev.sidestep.ecs.Simulation;
import dev.sidestep.ecs.internal.engine.Engine;
import dev.sidestep.ecs.internal.engine.Entities;
import dev.sidestep.ecs.internal.event.EventLog;
import dev.sidestep.ecs.internal.schema.Schema;
import dev.sidestep.ecs.internal.storage.Table;
import dev.sidestep.netcode.internal.recording.RecordingFile.Block;
import java.util.BitSet;

/** Reads a recording's ticks, and translates their state and events to the current game's schema. */
public final class TickCursor {
    final StateCodec state;
    final SchemaMapping mapping;

    private final RecordingFile file;
    private final Schema schema;
    private final EventLog events;
    private final BitSet recordedRows = new BitSet();
    private ChunkDecoder in = new ChunkDecoder(new byte[0]);
    private long tick;
    private long lastTickOfBlock;
    private int outsideEvents;

    /** Starts just before the first tick. */
    public TickCursor(RecordingFile file, Schema schema) {
        this.file = file;
        this.schema = schema;
        state = new StateCodec(file.header().laneCount());
        mapping = new SchemaMapping(file.header(), schema);
        events = new EventLog(schema);
        tick = file.header().firstTick() - 1;
        lastTickOfBlock = tick;
    }

    /** The tick that is being read, or was read last. */
    public long tick() {
        return tick;
    }

    /** That tick's events, without those that the game no longer declares. */
    public EventLog events() {
        return events;
    }

    /** How many of them came from server code. They are first. */
    int outsideEvents() {
        return outsideEvents;
    }

    /** Goes to the end of a tick, reading no more than its block. */
    public void seek(long target) {
        if (target < tick || target > lastTickOfBlock) {
            tick = file.blockOf(target).firstTick() - 1;
            lastTickOfBlock = tick;
        }
        while (tick < target) {
            read(Stage.INPUTS);
            read(Stage.SYSTEMS);
            read(Stage.AFTERMATH);
        }
    }

    void read(Stage stage) {
        if (stage == Stage.INPUTS && ++tick > lastTickOfBlock) {
            Block block = file.blockOf(tick);
            in = file.inflate(block.ticks());
            lastTickOfBlock = block.lastTick();
            state.clear();
        }
        state.readChange(stage, in);
        if (stage == Stage.SYSTEMS) {
            readEvents();
        }
    }

    private void readEvents() {
        events.clear();
        int count = in.count(Format.MAX_EVENTS_PER_TICK);
        outsideEvents = in.count(count);
        for (int i = 0; i < count; i++) {
            int recordedType = in.count(mapping.events.length - 1);
            long source = in.bits();
            int ordinal = in.count(Format.MAX_EVENTS_PER_TICK);
            int type = mapping.events[recordedType];
            int index = type == SchemaMapping.NONE ? SchemaMapping.NONE : events.add(type, source, ordinal);
            for (int offset : mapping.payloads[recordedType]) {
                int value = in.signed();
                if (offset != SchemaMapping.NONE) {
                    events.setPayload(
                            index,
                            offset,
                            SchemaMapping.fieldAt(events.type(index), offset).clamp(value));
                }
            }
        }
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
    long unrecordedEntity(Table table) {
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
        for (int recordedLane = 0; recordedLane < mapping.lanes.length; recordedLane++) {
            int lane = mapping.lanes[recordedLane];
            if (lane != SchemaMapping.NONE && schema.hasLane(mask, lane)) {
                int value = schema.field(lane).clamp(state.value(recordedLane, from));
                if (value != table.column(lane)[row] && !schema.field(lane).isInput()) {
                    engine.entities().markOverwritten(row);
                }
                table.column(lane)[row] = value;
            }
        }
    }
}
