package dev.sidestep.ecs.internal.event;

import dev.sidestep.ecs.internal.Hash;
import dev.sidestep.ecs.internal.schema.Declaration;
import dev.sidestep.ecs.internal.schema.EntityIds;
import dev.sidestep.ecs.internal.schema.Schema;
import java.util.Arrays;
import java.util.List;

/** A list of events without their tick, each with its source, type, ordinal and payload. It grows as needed. */
public final class EventLog {
    private static final int NONE = -1;

    private final List<Declaration> types;
    private final int[][] initialPayloads;
    private final int stride;
    private long[] sources = new long[0];
    private int[] typeIndexes = new int[0];
    private int[] ordinals = new int[0];
    private int[] payloads = new int[0];
    private int size;

    // The events of one source form a chain, so that an ordinal is found without reading the whole list.
    private int[] lastOfRow = new int[0];
    private int[] previousOfSource = new int[0];

    public EventLog(Schema schema) {
        types = schema.events();
        initialPayloads = types.stream().map(EventLog::initialPayload).toArray(int[][]::new);
        stride = types.stream().mapToInt(Declaration::laneCount).max().orElse(0);
    }

    private static int[] initialPayload(Declaration type) {
        int[] payload = new int[type.laneCount()];
        type.fields().forEach(field -> payload[type.offsetOf(field)] = field.initial());
        return payload;
    }

    public int size() {
        return size;
    }

    public void clear() {
        size = 0;
    }

    public long source(int index) {
        return sources[index];
    }

    public int typeIndex(int index) {
        return typeIndexes[index];
    }

    public Declaration type(int index) {
        return types.get(typeIndexes[index]);
    }

    /** How many events of the same type the source had emitted in the tick before this one. */
    public int ordinal(int index) {
        return ordinals[index];
    }

    public int payloadLength(int index) {
        return initialPayloads[typeIndexes[index]].length;
    }

    public int payload(int index, int offset) {
        return payloads[index * stride + offset];
    }

    public void setPayload(int index, int offset, int value) {
        payloads[index * stride + offset] = value;
    }

    /** Adds an event with the next ordinal of its source and type, and returns its index. */
    public int emit(int typeIndex, long source, int sourceRow) {
        if (sourceRow >= lastOfRow.length) {
            lastOfRow = Arrays.copyOf(lastOfRow, Math.max(sourceRow + 64, lastOfRow.length * 2));
        }
        int last = lastOfRow[sourceRow];
        int previous = last < size && sources[last] == source ? last : NONE;
        int sameType = previous;
        while (sameType != NONE && typeIndexes[sameType] != typeIndex) {
            sameType = previousOfSource[sameType];
        }
        int index = add(typeIndex, source, sameType == NONE ? 0 : ordinals[sameType] + 1);
        previousOfSource[index] = previous;
        lastOfRow[sourceRow] = index;
        return index;
    }

    /** Adds an event with its initial payload, and returns its index. */
    public int add(int typeIndex, long source, int ordinal) {
        if (size == sources.length) {
            reserve(Math.max(4, size * 2));
        }
        sources[size] = source;
        typeIndexes[size] = typeIndex;
        ordinals[size] = ordinal;
        previousOfSource[size] = NONE;
        int[] initial = initialPayloads[typeIndex];
        System.arraycopy(initial, 0, payloads, size * stride, initial.length);
        return size++;
    }

    /** Adds a copy of another log's event, and returns its index here. */
    public int addCopy(EventLog other, int index) {
        int copy = add(other.typeIndexes[index], other.sources[index], other.ordinals[index]);
        System.arraycopy(other.payloads, index * stride, payloads, copy * stride, stride);
        return copy;
    }

    /** Removes the first {@code count} events. Not for a log that is being emitted into. */
    public void removeFirst(int count) {
        size -= count;
        System.arraycopy(sources, count, sources, 0, size);
        System.arraycopy(typeIndexes, count, typeIndexes, 0, size);
        System.arraycopy(ordinals, count, ordinals, 0, size);
        System.arraycopy(payloads, count * stride, payloads, 0, size * stride);
    }

    /** Whether two events have the same source, type and ordinal. */
    public boolean isSame(int index, EventLog other, int otherIndex) {
        return sources[index] == other.sources[otherIndex]
                && typeIndexes[index] == other.typeIndexes[otherIndex]
                && ordinals[index] == other.ordinals[otherIndex];
    }

    /** Equal for events of one tick that are {@linkplain #isSame the same}. */
    int hash(int index, long tick) {
        long kind = (long) typeIndexes[index] << Integer.SIZE | ordinals[index];
        return Long.hashCode(Hash.mix(Hash.mix(Hash.mix(Hash.SEED, tick), sources[index]), kind));
    }

    /** Copies an event over another. Not for a log that is being emitted into. */
    void move(int from, int to) {
        sources[to] = sources[from];
        typeIndexes[to] = typeIndexes[from];
        ordinals[to] = ordinals[from];
        System.arraycopy(payloads, from * stride, payloads, to * stride, stride);
    }

    void truncate(int newSize) {
        size = newSize;
    }

    /** An event with its raw payload, as a check compares and prints it. */
    public String describe(int index) {
        int[] payload = Arrays.copyOfRange(payloads, index * stride, index * stride + payloadLength(index));
        return type(index).name() + Arrays.toString(payload) + " of entity " + EntityIds.describe(sources[index]);
    }

    void reserve(int capacity) {
        sources = Arrays.copyOf(sources, capacity);
        typeIndexes = Arrays.copyOf(typeIndexes, capacity);
        ordinals = Arrays.copyOf(ordinals, capacity);
        previousOfSource = Arrays.copyOf(previousOfSource, capacity);
        payloads = Arrays.copyOf(payloads, capacity * stride);
    }
}
