package dev.sidestep.ecs.internal;

import java.util.Arrays;

/**
 * Delivers each event once, however often its tick is replayed, and settles predicted events against the server's.
 *
 * <p>It remembers the events that may come again, in the order they were delivered. That is a round trip's worth for a
 * few entities, so a scan is the fastest look-up.
 */
public final class EventLedger {
    /** What there is to tell about an event. */
    public enum News {
        /** It happened, for certain. */
        HAPPENED,
        /** It happened in prediction, and will be confirmed or withdrawn. */
        PREDICTED,
        CONFIRMED,
        WITHDRAWN
    }

    /** Receives the news. */
    public interface Sink {
        void deliver(News news, long tick, EventLog log, int index);
    }

    private static final int NOT_FOUND = -1;

    private final Sink sink;
    private EventLog open;
    private EventLog spare;
    private long[] ticks = new long[16];
    private boolean[] confirmed = new boolean[16];
    private long newestTick = Long.MIN_VALUE;

    EventLedger(Schema schema, Sink sink) {
        this.sink = sink;
        open = new EventLog(schema);
        spare = new EventLog(open);
    }

    /** How many events it remembers. */
    public int size() {
        return open.size();
    }

    /** Delivers the events of a tick that will never run again. */
    public void deliverFinal(long tick, EventLog log) {
        for (int i = 0; i < log.size(); i++) {
            deliverFinal(tick, log, i);
        }
    }

    public void deliverFinal(long tick, EventLog log, int index) {
        sink.deliver(News.HAPPENED, tick, log, index);
    }

    /** Delivers an event unless an earlier run of its tick did. */
    public void deliverOnce(News news, long tick, EventLog log, int index) {
        if (find(tick, log, index) != NOT_FOUND) {
            return;
        }
        int entry = open.addCopy(log, index);
        if (entry == ticks.length) {
            ticks = Arrays.copyOf(ticks, entry * 2);
            confirmed = Arrays.copyOf(confirmed, entry * 2);
        }
        ticks[entry] = tick;
        confirmed[entry] = news != News.PREDICTED;
        newestTick = Math.max(newestTick, tick);
        sink.deliver(news, tick, log, index);
    }

    /** Takes the server's word that an event happened. One that was not predicted is delivered now. */
    public void confirm(long tick, EventLog log, int index) {
        int entry = find(tick, log, index);
        if (entry == NOT_FOUND) {
            deliverOnce(News.HAPPENED, tick, log, index);
        } else if (!confirmed[entry]) {
            confirmed[entry] = true;
            sink.deliver(News.CONFIRMED, tick, log, index);
        }
    }

    /** Forgets the events up to a tick, and withdraws the predicted ones among them that were never confirmed. */
    public void settleThrough(long tick) {
        if (open.size() == 0) {
            return;
        }
        EventLog settling = open;
        open = spare;
        spare = settling;
        open.clear();
        for (int i = 0; i < settling.size(); i++) {
            if (ticks[i] > tick) {
                int kept = open.addCopy(settling, i);
                ticks[kept] = ticks[i];
                confirmed[kept] = confirmed[i];
            } else if (!confirmed[i]) {
                sink.deliver(News.WITHDRAWN, ticks[i], settling, i);
            }
        }
    }

    private int find(long tick, EventLog log, int index) {
        if (tick <= newestTick) {
            for (int entry = open.size() - 1; entry >= 0; entry--) {
                if (ticks[entry] == tick && open.isSame(entry, log, index)) {
                    return entry;
                }
            }
        }
        return NOT_FOUND;
    }
}
