package dev.sidestep.netcode.internal.recording;

import dev.sidestep.ecs.Simulation;
import dev.sidestep.ecs.internal.engine.Engine;
import dev.sidestep.ecs.internal.engine.Entities;
import dev.sidestep.ecs.internal.event.EventLog;
import dev.sidestep.ecs.internal.schema.Schema;
import dev.sidestep.ecs.internal.storage.Table;
import dev.sidestep.netcode.internal.recording.RecordingFile.Block;
import java.util.BitSet;

/** A place in a recording, with the state and the events there in the terms of a game of today. */
public final class Cursor {
    final Frame frame;
    final Mapping mapping;

    private final RecordingFile file;
    private final Schema schema;
    private final EventLog events;
    private final BitSet wanted = new BitSet();
    private Source in = new Source(new byte[0], 0);
    private long tick;
    private long lastTickOfBlock;
    private int outsideEvents;

    /** Starts just before the first tick. */
    public Cursor(RecordingFile file, Schema schema) {
        this.file = file;
        this.schema = schema;
        frame = new Frame(file.header().laneCount());
        mapping = new Mapping(file.header(), schema);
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
            frame.clear();
        }
        frame.readChange(stage, in);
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
            int index = type == Mapping.NONE ? Mapping.NONE : events.add(type, source, ordinal);
            for (int offset : mapping.payloads[recordedType]) {
                int value = in.signed();
                if (offset != Mapping.NONE) {
                    events.setPayload(
                            index,
                            offset,
                            Mapping.fieldAt(events.type(index), offset).clamp(value));
                }
            }
        }
    }

    /** Makes a simulation's state the recorded one, touching only what differs. Values are held to today's ranges. */
    public void copyTo(Engine engine) {
        Entities entities = engine.entities();
        Table table = engine.table();
        entities.flush();
        for (int row = firstUnrecordedRow(table); row < table.rowLimit(); row = wanted.nextClearBit(row + 1)) {
            if (table.isAlive(row)) {
                entities.destroy(row);
            }
        }
        entities.flush();
        for (int from = 0; from < frame.rows(); from++) {
            if (frame.mask(from) != 0) {
                int row = table.row(frame.id(from));
                copyRow(from, engine, row == Table.NO_ROW ? entities.create(frame.id(from)) : row);
            }
        }
        entities.flush();
    }

    /** The first row that holds no recorded entity. It may hold none at all. */
    private int firstUnrecordedRow(Table table) {
        wanted.clear();
        for (int from = 0; from < frame.rows(); from++) {
            int row = frame.mask(from) == 0 ? Table.NO_ROW : table.row(frame.id(from));
            if (row != Table.NO_ROW) {
                wanted.set(row);
            }
        }
        return wanted.nextClearBit(0);
    }

    /** An entity of the table that the recording lacks, or none. */
    long unrecordedEntity(Table table) {
        for (int row = firstUnrecordedRow(table); row < table.rowLimit(); row = wanted.nextClearBit(row + 1)) {
            if (table.isAlive(row)) {
                return table.id(row);
            }
        }
        return Simulation.NO_ENTITY;
    }

    private void copyRow(int from, Engine engine, int row) {
        Table table = engine.table();
        long mask = mapping.mask(frame.mask(from), table.mask(row));
        engine.entities().setComponents(row, mask);
        for (int recordedLane = 0; recordedLane < mapping.lanes.length; recordedLane++) {
            int lane = mapping.lanes[recordedLane];
            if (lane != Mapping.NONE && schema.hasLane(mask, lane)) {
                int value = schema.field(lane).clamp(frame.value(recordedLane, from));
                if (value != table.column(lane)[row] && !schema.field(lane).isInput()) {
                    engine.entities().markOverwritten(row);
                }
                table.column(lane)[row] = value;
            }
        }
    }
}
