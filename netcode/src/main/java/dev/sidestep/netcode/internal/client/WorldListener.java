package dev.sidestep.netcode.internal.client;

/** What a {@link ClientWorld} tells its owner, always between ticks. */
public interface WorldListener {
    void entityChanged(Change change, long entity);

    void avatarChanged(long entity);

    void beforeTick();

    void afterTick();

    void corrected(Misprediction misprediction);
}
