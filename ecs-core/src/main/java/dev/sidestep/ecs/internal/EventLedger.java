package dev.sidestep.ecs.internal;

import org.jspecify.annotations.Nullable;

/**
 * Delivers each event once, however often its tick is replayed, and settles predicted events against the server's.
 *
 * <p>It notes each piece of news before it tells the sink, so what the sink throws never has anything told twice. A call
 * that has several to tell tells them all, and then throws the first failure.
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

    private final Sink sink;
    private final EventMemory memory;

    EventLedger(Schema schema, Sink sink) {
        this.sink = sink;
        memory = new EventMemory(schema);
    }

    /** How many events it remembers. */
    public int size() {
        return memory.size();
    }

    EventMemory memory() {
        return memory;
    }

    /** Delivers the events of a tick that will never run again. */
    public void deliverFinal(long tick, EventLog log) {
        Throwable failure = null;
        for (int i = 0; i < log.size(); i++) {
            failure = Failures.first(failure, tell(News.HAPPENED, tick, log, i));
        }
        Failures.rethrow(failure);
    }

    public void deliverFinal(long tick, EventLog log, int index) {
        sink.deliver(News.HAPPENED, tick, log, index);
    }

    /** Delivers the events of a tick, but for those that an earlier run of it did. */
    public void deliverOnce(long tick, EventLog log) {
        Throwable failure = null;
        for (int i = 0; i < log.size(); i++) {
            if (rememberIfNew(News.HAPPENED, tick, log, i)) {
                failure = Failures.first(failure, tell(News.HAPPENED, tick, log, i));
            }
        }
        Failures.rethrow(failure);
    }

    /** Delivers an event unless an earlier run of its tick did. */
    public void deliverOnce(News news, long tick, EventLog log, int index) {
        if (rememberIfNew(news, tick, log, index)) {
            sink.deliver(news, tick, log, index);
        }
    }

    /** Takes the server's word that an event happened. One that was not predicted is delivered now. */
    public void confirm(long tick, EventLog log, int index) {
        int entry = memory.find(tick, log, index);
        if (entry == EventMemory.NONE) {
            deliverOnce(News.HAPPENED, tick, log, index);
        } else if (!memory.isConfirmed(entry)) {
            memory.confirm(entry);
            sink.deliver(News.CONFIRMED, tick, log, index);
        }
    }

    /** Forgets the events up to a tick, and withdraws the predicted ones among them that were never confirmed. */
    public void settleThrough(long tick) {
        Throwable failure = null;
        int entry = EventMemory.NONE;
        while ((entry = memory.nextThrough(tick, entry)) != EventMemory.NONE) {
            long emitted = memory.tick(entry);
            memory.forget(entry);
            if (!memory.isConfirmed(entry)) {
                failure = Failures.first(failure, tell(News.WITHDRAWN, emitted, memory.log(), entry));
            }
        }
        Failures.rethrow(failure);
    }

    private boolean rememberIfNew(News news, long tick, EventLog log, int index) {
        boolean isNew = memory.find(tick, log, index) == EventMemory.NONE;
        if (isNew) {
            memory.add(tick, log, index, news != News.PREDICTED);
        }
        return isNew;
    }

    /** Returns what the sink threw. */
    private @Nullable Throwable tell(News news, long tick, EventLog log, int index) {
        try {
            sink.deliver(news, tick, log, index);
            return null;
        } catch (Throwable thrown) {
            return thrown;
        }
    }
}
