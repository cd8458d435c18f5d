package dev.sidestep.netcode.internal.server.interest;

/** A game's own say in what one client sees. */
public interface InterestFilter {
    boolean maySee(long entity, boolean isNear);
}
