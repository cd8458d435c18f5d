package dev.sidestep.netcode.internal.client;

import dev.sidestep.ecs.internal.event.EventLedger;
import dev.sidestep.ecs.internal.event.EventLedger.Status;
import dev.sidestep.ecs.internal.schema.Schema;
import dev.sidestep.netcode.internal.client.decode.EventReader;
import dev.sidestep.netcode.internal.codec.Cadence;
import dev.sidestep.netcode.internal.codec.EventQueue;
import dev.sidestep.netcode.internal.support.Counters;
import dev.sidestep.netcode.status.Counter;

/**
 * Decides when a client's game hears of each event. Those of predicted entities go through the ledger at once; those of
 * remote entities wait until the interpolation timeline reaches them, so that a shot is heard when it is seen.
 */
final class EventFlow {
    /** With more unconfirmed events than this, those up to the newest snapshot are withdrawn without further waiting. */
    private static final int MAX_UNSETTLED = 4096;

    private final EventLedger ledger;
    private final Cadence cadence;
    private final Counters counters;
    private final EventQueue delayed;

    /** The time against which an event's age is measured, in ticks since the cadence's origin. */
    double dueTime;

    EventFlow(EventLedger ledger, Schema schema, Cadence cadence, Counters counters) {
        this.cadence = cadence;
        this.ledger = ledger;
        this.counters = counters;
        delayed = new EventQueue(schema);
    }

    void takePredicted(EventQueue emitted) {
        for (int i = 0; i < emitted.size(); i++) {
            ledger.deliverOnce(Status.PREDICTED, emitted.tick(i), emitted.log(), i);
        }
        emitted.clear();
    }

    /** Takes the server's events, and withdraws the predicted ones up to {@code completeTick} that it did not send. */
    void takeReceived(EventQueue received, long completeTick, long newestTick) {
        for (int i = 0; i < received.size(); i++) {
            if (ledger.knows(received.tick(i), received.log(), i)) {
                ledger.confirm(received.tick(i), received.log(), i);
            } else if (isStale(received, i)) {
                counters.increment(Counter.STALE_EVENTS);
            } else if (received.isPredicted(i)) {
                ledger.deliverOnce(Status.HAPPENED, received.tick(i), received.log(), i);
            } else if (delayed.size() < EventReader.MAX_WAITING) {
                delayed.add(received.log(), i, received.tick(i), false);
            } else {
                counters.increment(Counter.DROPPED_EVENTS);
            }
        }
        received.clear();
        ledger.settleThrough(ledger.size() > MAX_UNSETTLED ? newestTick : completeTick);
    }

    void deliverDue(long interpolationTick) {
        int due = 0;
        for (; due < delayed.size() && delayed.tick(due) <= interpolationTick; due++) {
            if (isStale(delayed, due)) {
                counters.increment(Counter.STALE_EVENTS);
            } else {
                ledger.deliverFinal(delayed.tick(due), delayed.log(), due);
            }
        }
        if (due > 0) {
            delayed.removeFirst(due);
        }
    }

    private boolean isStale(EventQueue events, int index) {
        double ageTicks = dueTime - (double) (events.tick(index) - cadence.originTick());
        return ageTicks > events.log().type(index).maxAgeSeconds() * cadence.tickRateHz();
    }
}
