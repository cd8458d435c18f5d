package dev.sidestep.ecs.internal;

import org.agrona.concurrent.UnsafeBuffer;

/** The commands of the latest ticks, in a tick-indexed ring over an Agrona buffer, so that replay can read them again. */
public final class InputHistory {
    private static final int ARRIVAL_NS = 0;

    private final SequenceBuffer ticks;
    private final UnsafeBuffer commands;
    private final int commandLength;

    /** @param capacityTicks a power of two */
    public InputHistory(int capacityTicks, int commandLength) {
        this.commandLength = commandLength;
        ticks = new SequenceBuffer(capacityTicks, 1);
        commands = UnsafeAccess.heapBuffer(capacityTicks * commandLength * Integer.BYTES);
    }

    public void put(long tick, int[] command) {
        int offset = ticks.put(tick) * commandLength;
        for (int i = 0; i < commandLength; i++) {
            commands.putInt((offset + i) * Integer.BYTES, command[i]);
        }
    }

    /** Takes a command that has come over the network. A repeat replaces it, but has not arrived any later. */
    public void receive(long tick, int[] command, long arrivalNs) {
        if (ticks.find(tick) == SequenceBuffer.ABSENT) {
            ticks.setNote(ticks.put(tick), ARRIVAL_NS, arrivalNs);
        }
        put(tick, command);
    }

    /** When a command that is held was first received. */
    public long arrivalNs(long tick) {
        return ticks.note(ticks.find(tick), ARRIVAL_NS);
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
