package dev.sidestep.ecs.internal.event;

import dev.sidestep.ecs.internal.schema.Schema;
import java.util.Arrays;

/**
 * The events that may come again, in the order they were added, with a hash index by tick, source, type and ordinal.
 * A forgotten entry stays in place until the log is full, so an event costs the same however many are remembered.
 */
final class EventHistory {
    static final int NONE = -1;

    private static final int INITIAL_CAPACITY = 16;
    private static final long FORGOTTEN = Long.MIN_VALUE;

    private final EventLog log;
    private long[] ticks = new long[0];
    private boolean[] confirmed = new boolean[0];

    /** Entries by hash, with open addressing. It is never more than half full. */
    private int[] index = new int[0];

    private int size;

    /** Every entry before this one is forgotten. */
    private int oldest;

    /** From this entry on, ticks never fall. Only a replay adds an entry out of order. */
    private int sortedFrom;

    private long visits;

    EventHistory(Schema schema) {
        log = new EventLog(schema);
        rebuild(INITIAL_CAPACITY);
    }

    /** How many events it remembers. */
    int size() {
        return size;
    }

    /** How often it has looked at an entry, as a measure of its work. */
    long visits() {
        return visits;
    }

    /** The events by entry. Entries keep their numbers until the next {@link #add}. */
    EventLog log() {
        return log;
    }

    long tick(int entry) {
        return ticks[entry];
    }

    boolean isConfirmed(int entry) {
        return confirmed[entry];
    }

    void confirm(int entry) {
        confirmed[entry] = true;
    }

    /** The entry of the same event in the same tick, or {@link #NONE}. */
    int find(long tick, EventLog other, int otherIndex) {
        return index[probe(tick, other, otherIndex)];
    }

    /** Remembers an event that {@link #find} does not know. */
    void add(long tick, EventLog other, int otherIndex, boolean isConfirmed) {
        if (2 * size >= ticks.length) {
            rebuild(2 * ticks.length);
        } else if (log.size() == ticks.length) {
            rebuild(ticks.length);
        }
        enter(log.addCopy(other, otherIndex), tick, isConfirmed);
        size++;
    }

    /** The first entry after {@code previous} whose tick is at most {@code lastTick}. Both ends are {@link #NONE}. */
    int nextThrough(long lastTick, int previous) {
        for (int entry = Math.max(oldest, previous + 1); entry < log.size(); entry++) {
            visits++;
            if (ticks[entry] != FORGOTTEN && ticks[entry] <= lastTick) {
                return entry;
            }
            if (ticks[entry] > lastTick && entry >= sortedFrom) {
                break;
            }
        }
        return NONE;
    }

    void forget(int entry) {
        ticks[entry] = FORGOTTEN;
        size--;
        while (oldest < log.size() && ticks[oldest] == FORGOTTEN) {
            oldest++;
        }
    }

    private void enter(int entry, long tick, boolean isConfirmed) {
        if (entry > oldest && (tick < ticks[entry - 1] || ticks[entry - 1] == FORGOTTEN)) {
            sortedFrom = entry;
        }
        ticks[entry] = tick;
        confirmed[entry] = isConfirmed;
        index[probe(tick, log, entry)] = entry;
    }

    /** The place in the index that holds an event, or the empty one where it would go. */
    private int probe(long tick, EventLog other, int otherIndex) {
        int mask = index.length - 1;
        for (int place = other.hash(otherIndex, tick) & mask; ; place = (place + 1) & mask) {
            visits++;
            int entry = index[place];
            if (entry == NONE || (ticks[entry] == tick && log.isSame(entry, other, otherIndex))) {
                return place;
            }
        }
    }

    /** Closes the gaps that forgotten entries have left, and indexes the rest again. */
    private void rebuild(int capacity) {
        if (capacity > ticks.length) {
            log.reserve(capacity);
            ticks = Arrays.copyOf(ticks, capacity);
            confirmed = Arrays.copyOf(confirmed, capacity);
            index = new int[2 * capacity];
        }
        Arrays.fill(index, NONE);
        oldest = 0;
        sortedFrom = 0;
        int kept = 0;
        for (int entry = 0; entry < log.size(); entry++) {
            if (ticks[entry] != FORGOTTEN) {
                log.move(entry, kept);
                enter(kept++, ticks[entry], confirmed[entry]);
            }
        }
        log.truncate(kept);
    }
}
