package dev.sidestep.ecs;

import dev.sidestep.ecs.internal.EventLedger;
import dev.sidestep.ecs.internal.EventLedger.News;
import dev.sidestep.ecs.internal.EventLog;
import java.util.ArrayList;
import java.util.List;

/** Passes the ledger's news on to a game's listeners. */
final class EventDispatcher implements EventLedger.Sink {
    private final List<EventListener> listeners = new ArrayList<>();
    private final Event event;

    EventDispatcher(Game game) {
        event = new Event(game);
    }

    void add(EventListener listener) {
        listeners.add(listener);
    }

    boolean hasListeners() {
        return !listeners.isEmpty();
    }

    @Override
    public void deliver(News news, long tick, EventLog log, int index) {
        event.point(log, index, tick, news == News.PREDICTED);
        for (int i = 0; i < listeners.size(); i++) {
            switch (news) {
                case HAPPENED, PREDICTED -> listeners.get(i).onEvent(event);
                case CONFIRMED -> listeners.get(i).onEventConfirmed(event);
                case WITHDRAWN -> listeners.get(i).onEventWithdrawn(event);
            }
        }
    }
}
