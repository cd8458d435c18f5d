package dev.sidestep.netcode.status;

/**
 * A total that only grows. A server, each of its connections and a client all answer for every counter, with 0 for
 * those that do not apply to them. Later versions may add counters, anywhere in the order.
 */
public enum Counter {
    /** Packets of every kind that the transport took. */
    SENT_PACKETS,
    /** Bytes sent, with Sidestep's headers and tags. */
    SENT_BYTES,
    /** Packets of every kind that the transport gave. */
    RECEIVED_PACKETS,
    /** Bytes received, with Sidestep's headers and tags. */
    RECEIVED_BYTES,
    /** The size of the largest packet in either direction, which is never above 1,200. It is the only one that is no sum. */
    LARGEST_PACKET_BYTES,
    /** Packets dropped as malformed or forged. */
    REJECTED_PACKETS,
    /** Packets dropped as repeats. */
    DUPLICATE_PACKETS,
    /** Packets dropped by a rate limit. */
    THROTTLED_PACKETS,
    /** Messages dropped as malformed, meant for a cell that was left, unreliable and over the rate, or unsent at the close. */
    DROPPED_MESSAGES,

    /** Ticks run, replays apart. On a server, the sum over its cells. */
    TICKS,
    /** Snapshots sent by a server, or received by a client. */
    SNAPSHOTS,
    /** Bits in those snapshots, before sealing. */
    SNAPSHOT_BITS,

    /** Server: clients that have connected. */
    CONNECTS,
    /** Server: clients that have gone, for any reason. */
    DISCONNECTS,
    /** Server: cells closed by an exception in game code. */
    CELL_FAILURES,
    /** Server: ticks that were never run because polling stalled. */
    DROPPED_TICKS,
    /** Server: ticks simulated for a client, from its first input on, or from 3 s after it joined if none has come. */
    INPUT_TICKS,
    /** Server: those of them that ran without the input meant for them. */
    LATE_INPUTS,
    /** Server: how long the other inputs waited for their tick, in all. */
    INPUT_WAIT_NANOS,
    /** Events that a client never got: too many waited, or their source was gone before an interest rule could be asked. */
    DROPPED_EVENTS,
    /** Client: events that it dropped for being older than their type's {@code maxAge}. */
    STALE_EVENTS,
    /** Server: entities in view that a client was not told of because it knew 4,000 already, once for each snapshot. */
    WITHHELD_ENTITIES,
    /** Server: entities that a client was to predict but interpolates, being at its limit of 256, once for each snapshot. */
    UNPREDICTED_ENTITIES,

    /** Client: changed states of other entities received. */
    ENTITY_UPDATES,
    /** Client: rollbacks because any predicted entity was wrong. There is one for each call of {@code onCorrection}. */
    CORRECTIONS,
    /** Client: snapshots in which its avatar differed from the prediction. Several in one poll make one rollback. */
    AVATAR_CORRECTIONS,
    /** Client: ticks simulated again after a rollback. */
    REPLAYED_TICKS,
    /** Client: times that its clock was too far out to be steered, and started afresh. */
    TIMELINE_RESETS,
    /** Client: polls times moving remote entities, after the first second in a cell. */
    REMOTE_FRAMES,
    /** Client: those of them in which the entity had no later sample to move toward. */
    UNDERRUN_FRAMES,
    /** Client: snapshots that the interpolation timeline has reached. */
    SHOWN_SNAPSHOTS,
    /** Client: the time from their arrival until then, in all. */
    INTERPOLATION_DELAY_NANOS
}
