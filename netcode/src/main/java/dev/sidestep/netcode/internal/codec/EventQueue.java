package dev.sidestep.netcode.internal.codec;

import dev.sidestep.ecs.internal.event.EventLog;
import dev.sidestep.ecs.internal.schema.FieldSpec;
import dev.sidestep.ecs.internal.schema.Schema;
import dev.sidestep.netcode.internal.wire.BitReader;
import dev.sidestep.netcode.internal.wire.BitWriter;
import java.util.Arrays;
import java.util.List;

/** Events in order, each with its tick and whether its receiver predicts the source; and their wire form. */
public final class EventQueue {

    private static final int TICK_AGE_ORDER = 2;

    private final Schema schema;
    private final EventLog log;
    private long[] ticks = new long[8];
    private boolean[] predicted = new boolean[8];

    public EventQueue(Schema schema) {
        this.schema = schema;
        log = new EventLog(schema);
    }

    public EventLog log() {
        return log;
    }

    public int size() {
        return log.size();
    }

    public long tick(int index) {
        return ticks[index];
    }

    public boolean isPredicted(int index) {
        return predicted[index];
    }

    public void add(EventLog from, int index, long tick, boolean isPredicted) {
        label(log.addCopy(from, index), tick, isPredicted);
    }

    public void clear() {
        log.clear();
    }

    public void removeFirst(int count) {
        log.removeFirst(count);
        System.arraycopy(ticks, count, ticks, 0, log.size());
        System.arraycopy(predicted, count, predicted, 0, log.size());
    }

    public void write(BitWriter out, int index, boolean isPredicted, long snapshotTick) {
        out.writeFlag(isPredicted);
        out.writeCount(log.typeIndex(index));
        out.writeGolomb((int) (snapshotTick - ticks[index]), TICK_AGE_ORDER);
        SnapshotFormat.writeId(out, log.source(index));
        out.writeCount(log.ordinal(index));
        for (int offset = 0; offset < log.payloadLength(index); offset++) {
            out.writeSigned(log.payload(index, offset));
        }
    }

    /** Reads one event onto the end, or fails the input. */
    public void read(BitReader in, long snapshotTick) {
        boolean isPredicted = in.readFlag();
        int type = in.readCount(schema.events().size() - 1);
        if (in.failed()) {
            return;
        }
        long tick = snapshotTick - in.readGolomb(TICK_AGE_ORDER, Integer.MAX_VALUE);
        int index = log.add(type, SnapshotFormat.readId(in), in.readCount(Integer.MAX_VALUE));
        label(index, tick, isPredicted);
        List<FieldSpec> fields = log.type(index).fields();
        for (int i = 0, offset = 0; i < fields.size(); i++) {
            for (int half = 0; half < fields.get(i).laneCount(); half++) {
                int value = in.readSigned();
                if (!fields.get(i).allows(value)) {
                    in.fail();
                }
                log.setPayload(index, offset++, value);
            }
        }
    }

    private void label(int index, long tick, boolean isPredicted) {
        if (index == ticks.length) {
            ticks = Arrays.copyOf(ticks, index * 2);
            predicted = Arrays.copyOf(predicted, index * 2);
        }
        ticks[index] = tick;
        predicted[index] = isPredicted;
    }
}
