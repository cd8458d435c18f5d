package dev.sidestep.ecs;

import dev.sidestep.ecs.internal.Failures;
import dev.sidestep.ecs.internal.event.EventLedger;
import dev.sidestep.ecs.internal.event.EventLedger.Status;
import dev.sidestep.ecs.internal.event.EventLog;
import dev.sidestep.ecs.internal.event.PredictionListener;
import java.util.ArrayList;
import java.util.List;

/** Passes events from the ledger on to a game's listeners. If one throws, the others are still called. */
final class EventDispatcher implements EventLedger.Sink {
    private final List<EventListener> listeners = new ArrayList<>();
    private final List<PredictionListener<Event>> predictionListeners = new ArrayList<>();
    private final Event event;

    EventDispatcher(Game game) {
        event = new Event(game);
    }

    @SuppressWarnings("unchecked") // There is no other kind of event.
    void add(EventListener listener) {
        listeners.add(listener);
        if (listener instanceof PredictionListener<?> predicting) {
            predictionListeners.add((PredictionListener<Event>) predicting);
        }
    }

    boolean hasListeners() {
        return !listeners.isEmpty();
    }

    @Override
    public void deliver(Status status, long tick, EventLog log, int index) {
        event.point(log, index, tick, status == Status.PREDICTED);
        boolean isNew = status == Status.HAPPENED || status == Status.PREDICTED;
        Throwable failure = null;
        for (int i = 0; i < (isNew ? listeners.size() : predictionListeners.size()); i++) {
            try {
                switch (status) {
                    case HAPPENED, PREDICTED -> listeners.get(i).onEvent(event);
                    case CONFIRMED -> predictionListeners.get(i).onEventConfirmed(event);
                    case WITHDRAWN -> predictionListeners.get(i).onEventWithdrawn(event);
                }
            } catch (Throwable thrown) {
                failure = Failures.first(failure, thrown);
            }
        }
        Failures.rethrow(failure);
    }
}
