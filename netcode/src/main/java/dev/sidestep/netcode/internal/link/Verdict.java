package dev.sidestep.netcode.internal.link;

/** What became of a packet. Only an accepted one is acknowledged. */
public enum Verdict {
    ACCEPTED,
    /** Sound, but of no use now: too old, too early, or over a rate. */
    IGNORED,
    MALFORMED
}
