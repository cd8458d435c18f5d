package dev.sidestep.netcode.internal.client.prediction;

/** What a snapshot showed of a prediction, from the mildest to the worst. */
public enum Outcome {
    AGREES,
    /** It told of something that the client could not have foreseen, such as another player's input or a new entity. */
    NEWS,
    /** The client was wrong, as a {@link Misprediction} describes. */
    MISPREDICTED;

    Outcome or(Outcome other) {
        return compareTo(other) >= 0 ? this : other;
    }
}
