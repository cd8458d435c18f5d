package dev.sidestep.netcode;

/** A game's own say in which entities each client predicts for being near, such as only those that can touch a player. */
@FunctionalInterface
public interface PredictionRule {
    /**
     * Asked for each snapshot, of every entity in view within the member's {@linkplain Cell.Builder#predictionRadius distance},
     * except those that it owns, those that are attached and those with a {@linkplain Cell#setRemoteMode mode} of their
     * own. It must not change the simulation, and follows the {@link InterestRule}'s rule for threads.
     *
     * @param isPredicted whether the member predicts the entity now, for a rule that wants some hysteresis of its own
     */
    boolean predicts(Connection member, long entity, boolean isPredicted);
}
