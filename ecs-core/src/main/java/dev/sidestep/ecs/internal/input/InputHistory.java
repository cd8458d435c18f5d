package dev.sidestep.ecs.internal.input;

import dev.sidestep.ecs.internal.guard.HeapBuffer;
import dev.sidestep.ecs.internal.guard.UnsafeAccess;

/**
 * The commands of the latest ticks, in a tick-indexed ring over an Agrona buffer. A client replays from it, and a server decodes
 * into it. All that is known of a tick lies side by side.
 */
public final class InputHistory {
    // The record of one tick. The tick is stored plus one, so that zeros are an empty record.
    private static final int TICK_OFFSET = 0;
    private static final int ARRIVAL_NS_OFFSET = 8;
    private static final int VALUES_OFFSET = 16;

    private final HeapBuffer records;
    private final int tickMask;
    private final int commandLength;
    private final int recordBytes;

    /** @param capacityTicks a power of two */
    public InputHistory(int capacityTicks, int commandLength) {
        this.commandLength = commandLength;
        tickMask = capacityTicks - 1;
        recordBytes = VALUES_OFFSET + (commandLength + 1) / 2 * Long.BYTES;
        records = UnsafeAccess.heapBuffer(capacityTicks * recordBytes);
    }

    public HeapBuffer buffer() {
        return records;
    }

    public boolean has(long tick) {
        return tick >= 0 && records.getLong(recordOf(tick) + TICK_OFFSET) == tick + 1;
    }

    /** Returns the record of a tick, to {@link #set} each value in. A repeat replaces it, but has not arrived any later. */
    public int claim(long tick, long arrivalNs) {
        int record = recordOf(tick);
        if (!has(tick)) {
            records.putLong(record + TICK_OFFSET, tick + 1);
            records.putLong(record + ARRIVAL_NS_OFFSET, arrivalNs);
        }
        return record;
    }

    public void set(int record, int index, int value) {
        records.putInt(record + VALUES_OFFSET + index * Integer.BYTES, value);
    }

    public void put(long tick, int[] command) {
        int record = claim(tick, 0);
        for (int i = 0; i < commandLength; i++) {
            set(record, i, command[i]);
        }
    }

    /** When a command that is held was first received. */
    public long arrivalNs(long tick) {
        return records.getLong(recordOf(tick) + ARRIVAL_NS_OFFSET);
    }

    /** Reads a tick's command if it is held, and otherwise leaves {@code command} as it is. */
    public boolean get(long tick, int[] command) {
        if (!has(tick)) {
            return false;
        }
        int values = recordOf(tick) + VALUES_OFFSET;
        for (int i = 0; i < commandLength; i++) {
            command[i] = records.getInt(values + i * Integer.BYTES);
        }
        return true;
    }

    /** One value of a command that is held. */
    public int value(long tick, int index) {
        return records.getInt(recordOf(tick) + VALUES_OFFSET + index * Integer.BYTES);
    }

    private int recordOf(long tick) {
        return ((int) tick & tickMask) * recordBytes;
    }
}
