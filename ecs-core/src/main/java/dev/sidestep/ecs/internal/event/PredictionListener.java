package dev.sidestep.ecs.internal.event;

/**
 * For a client's event listener, which also hears how each predicted event ends.
 *
 * @param <E> the public {@code Event}, which this package cannot name
 */
public interface PredictionListener<E> {
    void onEventConfirmed(E event);

    void onEventWithdrawn(E event);
}
