package dev.sidestep.netcode.internal.client.prediction;

import dev.sidestep.ecs.internal.SequenceBuffer;
import java.util.Arrays;

/** For each recent tick, a few entities with their components and some values. It widens when a tick needs more room. */
final class RowLog {
    static final int ABSENT = SequenceBuffer.ABSENT;

    final int width;
    long[] ids;
    long[] masks;

    /** The values of entry {@code e} start at {@code e * width}. */
    int[] values;

    private final SequenceBuffer ticks;
    private final int[] counts;
    private int entriesPerTick = 2;

    RowLog(int capacityTicks, int width) {
        this.width = width;
        ticks = new SequenceBuffer(capacityTicks);
        counts = new int[capacityTicks];
        ids = new long[capacityTicks * entriesPerTick];
        masks = new long[ids.length];
        values = new int[ids.length * width];
    }

    /** Starts a tick with no entries, and returns its place. */
    int begin(long tick) {
        int place = ticks.put(tick);
        counts[place] = 0;
        return place;
    }

    /** The place of a tick, or {@link #ABSENT}. */
    int find(long tick) {
        return ticks.find(tick);
    }

    int count(int place) {
        return place == ABSENT ? 0 : counts[place];
    }

    /** An entry's number, which holds until the next {@link #add}. */
    int entry(int place, int index) {
        return place * entriesPerTick + index;
    }

    /** The entry of an entity in a tick whose entries are in the order of their ids, or {@link #ABSENT}. */
    int entryOf(int place, long id) {
        int found = place == ABSENT ? -1 : search(place, id);
        return found < 0 ? ABSENT : found;
    }

    private int search(int place, long id) {
        return Arrays.binarySearch(ids, entry(place, 0), entry(place, counts[place]), id);
    }

    /** Adds an entry after the tick's others. */
    int add(int place, long id, long mask) {
        if (counts[place] == entriesPerTick) {
            widen();
        }
        int entry = entry(place, counts[place]++);
        ids[entry] = id;
        masks[entry] = mask;
        return entry;
    }

    /** Adds an entry with no components, in the order of the ids. */
    int insert(int place, long id) {
        int index = -search(place, id) - 1 - entry(place, 0);
        add(place, id, 0);
        int entry = entry(place, index);
        move(entry, entry + 1, counts[place] - 1 - index);
        ids[entry] = id;
        masks[entry] = 0;
        return entry;
    }

    void remove(int place, int index) {
        move(entry(place, index + 1), entry(place, index), --counts[place] - index);
    }

    private void move(int from, int to, int count) {
        System.arraycopy(ids, from, ids, to, count);
        System.arraycopy(masks, from, masks, to, count);
        System.arraycopy(values, from * width, values, to * width, count * width);
    }

    private void widen() {
        long[] widerIds = new long[ids.length * 2];
        long[] widerMasks = new long[widerIds.length];
        int[] widerValues = new int[widerIds.length * width];
        for (int place = 0; place < counts.length; place++) {
            int from = entry(place, 0);
            System.arraycopy(ids, from, widerIds, 2 * from, entriesPerTick);
            System.arraycopy(masks, from, widerMasks, 2 * from, entriesPerTick);
            System.arraycopy(values, from * width, widerValues, 2 * from * width, entriesPerTick * width);
        }
        ids = widerIds;
        masks = widerMasks;
        values = widerValues;
        entriesPerTick *= 2;
    }
}
