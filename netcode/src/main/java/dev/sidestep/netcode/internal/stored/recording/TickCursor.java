package dev.sidestep.netcode.internal.stored.recording;

import dev.sidestep.ecs.internal.engine.Engine;
import dev.sidestep.ecs.internal.event.EventLog;
import dev.sidestep.ecs.internal.schema.Declaration;
import dev.sidestep.ecs.internal.schema.Schema;
import dev.sidestep.netcode.internal.stored.file.ChunkDecoder;
import dev.sidestep.netcode.internal.stored.file.Format;
import dev.sidestep.netcode.internal.stored.recording.RecordingFile.Block;
import dev.sidestep.netcode.internal.stored.state.LaneMapping;
import dev.sidestep.netcode.internal.stored.state.SchemaMapping;
import dev.sidestep.netcode.internal.stored.state.Stage;
import dev.sidestep.netcode.internal.stored.state.StateCodec;
import dev.sidestep.netcode.internal.stored.state.StateCopier;

/** Reads a recording's ticks, and translates their state and events to the current game's schema. */
public final class TickCursor {
    final StateCodec state;
    final SchemaMapping mapping;
    final StateCopier copier;

    private final RecordingFile file;
    private final EventLog events;
    private final int[] payloadLengths;

    /** One event's, as it was recorded. A 64-bit field takes two lanes. */
    private final int[] payload = new int[2 * Schema.MAX_EVENT_LANES];

    private ChunkDecoder in = new ChunkDecoder(new byte[0]);
    private long tick;
    private long lastTickOfBlock;
    private int outsideEvents;

    /** Starts just before the first tick. */
    public TickCursor(RecordingFile file, Schema schema) {
        this.file = file;
        state = new StateCodec(file.header().laneCount());
        mapping = new SchemaMapping(file.header(), schema);
        copier = new StateCopier(state, mapping, schema);
        events = new EventLog(schema);
        payloadLengths =
                file.header().events().stream().mapToInt(Declaration::laneCount).toArray();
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
            for (int lane = 0; lane < payloadLengths[recordedType]; lane++) {
                payload[lane] = in.signed();
            }
            if (type != SchemaMapping.NONE) {
                int index = events.add(type, source, ordinal);
                for (LaneMapping mapped : mapping.payloads[recordedType]) {
                    events.setPayload(index, mapped.lane(), mapped.fit(payload[mapped.recordedLane()]));
                }
            }
        }
    }

    /** Copies the recorded state into a simulation. */
    public void copyTo(Engine engine) {
        copier.copyTo(engine);
    }
}
