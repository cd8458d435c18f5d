package dev.sidestep.netcode.internal.link;

/** What became of a packet. Only an accepted one is acknowledged. */
public enum Verdict {
    ACCEPTED,
    /** Sound, but of no use: it refers to what never came, or is over a rate. */
    IGNORED,
    MALFORMED
}
