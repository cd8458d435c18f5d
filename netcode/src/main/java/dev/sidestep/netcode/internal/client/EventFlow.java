package dev.sidestep.netcode.internal.client;

import dev.sidestep.ecs.internal.EventLedger;
import dev.sidestep.ecs.internal.EventLedger.News;
import dev.sidestep.ecs.internal.Schema;
import dev.sidestep.netcode.internal.link.Tally;
import dev.sidestep.netcode.internal.snapshot.EventQueue;
import dev.sidestep.netcode.status.Counter;

/**
 * Decides when a client's game hears of each event. Those of predicted entities go through the ledger at once; those of
 * remote entities wait until the shown timeline reaches them, so that a shot is heard when it is seen.
 */
final class EventFlow {
    /** With more than this unsettled, the server's silence up to its newest snapshot is taken as its last word. */
    private static final int MAX_UNSETTLED = 4 * EventQueue.MAX_WAITING;

    private final EventLedger ledger;
    private final Tally tally;
    private final EventQueue delayed;

    EventFlow(EventLedger ledger, Schema schema, Tally tally) {
        this.ledger = ledger;
        this.tally = tally;
        delayed = new EventQueue(schema);
    }

    void takePredicted(EventQueue emitted) {
        for (int i = 0; i < emitted.size(); i++) {
            ledger.deliverOnce(News.PREDICTED, emitted.tick(i), emitted.log(), i);
        }
        emitted.clear();
    }

    /** Takes the server's events, and withdraws the predicted ones up to {@code completeTick} that it did not send. */
    void takeReceived(EventQueue received, long completeTick, long newestTick) {
        for (int i = 0; i < received.size(); i++) {
            if (received.isPredicted(i)) {
                ledger.confirm(received.tick(i), received.log(), i);
            } else if (delayed.size() < EventQueue.MAX_WAITING) {
                delayed.add(received.log(), i, received.tick(i), false);
            } else {
                tally.increment(Counter.DROPPED_EVENTS);
            }
        }
        received.clear();
        ledger.settleThrough(ledger.size() > MAX_UNSETTLED ? newestTick : completeTick);
    }

    void deliverShown(long shownTick) {
        int due = 0;
        for (; due < delayed.size() && delayed.tick(due) <= shownTick; due++) {
            ledger.deliverFinal(delayed.tick(due), delayed.log(), due);
        }
        if (due > 0) {
            delayed.removeFirst(due);
        }
    }
}
