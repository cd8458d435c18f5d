package dev.sidestep.netcode;

/** A game's own say in what each client sees, such as line of sight or teams. */
@FunctionalInterface
public interface InterestRule {
    /**
     * Asked for each snapshot, of every entity that is near the client or {@linkplain Cell#setAlwaysRelevant always
     * relevant}, except the client's own. It must not change the simulation. From the first "no" on, the client is
     * told nothing more of the entity. With several {@linkplain Server.Builder#threads threads}, it is asked on all of them
     * at once.
     *
     * @param isNear whether the entity is within the cell's interest radius
     */
    boolean maySee(Connection viewer, long entity, boolean isNear);
}
