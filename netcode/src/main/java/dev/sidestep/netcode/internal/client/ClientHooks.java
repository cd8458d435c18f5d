package dev.sidestep.netcode.internal.client;

import dev.sidestep.ecs.internal.ThreadGuard;
import org.jspecify.annotations.Nullable;

/** What testing reaches in a client. It outlives each cell. A client and its builder share it. */
public final class ClientHooks {
    public final ThreadGuard guard = new ThreadGuard();
    public boolean forceRollback;
    public boolean drawsPrediction = true;
    public boolean drawsSmoothing = true;
    public boolean drawsInterpolation = true;

    /** The current cell, if it has a simulation. */
    public @Nullable ClientWorld world;

    public @Nullable SampleObserver sampleObserver;
}
