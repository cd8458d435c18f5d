package dev.sidestep.netcode.internal.client;

import dev.sidestep.ecs.internal.guard.ThreadGuard;
import dev.sidestep.netcode.internal.client.decode.SampleObserver;
import org.jspecify.annotations.Nullable;

/** What testing reaches in a client. It outlives each cell. A client and its builder share it. */
public final class ClientHooks {
    public final ThreadGuard guard = new ThreadGuard();
    public boolean forceRollback;
    public boolean drawsPrediction = true;
    public boolean drawsSmoothing = true;
    public boolean drawsInterpolation = true;

    /** The current cell, if it has a simulation. Any thread may ask whether there is one. */
    public volatile @Nullable ClientWorld world;

    public @Nullable SampleObserver sampleObserver;
}
