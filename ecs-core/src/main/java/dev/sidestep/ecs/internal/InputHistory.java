package dev.sidestep.ecs.internal;

import org.agrona.concurrent.UnsafeBuffer;

/** The commands of the latest ticks, in a tick-indexed ring over an Agrona buffer, so that replay can read them again. */
public final class InputHistory {
    private final SequenceBuffer ticks;
    private final UnsafeBuffer commands;
    private final int commandLength;

    /** @param capacityTicks a power of two */
    public InputHistory(int capacityTicks, int commandLength) {
        this.commandLength = commandLength;
        ticks = new SequenceBuffer(capacityTicks);
        commands = new UnsafeBuffer(new byte[capacityTicks * commandLength * Integer.BYTES]);
    }

    public void put(long tick, int[] command) {
        int offset = ticks.put(tick) * commandLength;
        for (int i = 0; i < commandLength; i++) {
            commands.putInt((offset + i) * Integer.BYTES, command[i]);
        }
    }

    public boolean has(long tick) {
        return ticks.find(tick) != SequenceBuffer.ABSENT;
    }

    /** Reads a tick's command if it is held, and otherwise leaves {@code command} as it is. */
    public boolean get(long tick, int[] command) {
        int place = ticks.find(tick);
        if (place == SequenceBuffer.ABSENT) {
            return false;
        }
        for (int i = 0; i < commandLength; i++) {
            command[i] = commands.getInt((place * commandLength + i) * Integer.BYTES);
        }
        return true;
    }

    public void clear() {
        ticks.clear();
    }
}
