package dev.sidestep.ecs.internal;

import com.artemis.InvocationStrategy;
import org.jspecify.annotations.Nullable;

/** Artemis's usual strategy, with a way to apply entity changes without running the game's own systems. */
public final class FrameStrategy extends InvocationStrategy {
    private boolean flushing;
    private @Nullable String refusal;

    /** Has the game's next {@code World.process} throw as it ends. Throwing now would leave Artemis half updated. */
    void refuse(String message) {
        refusal = message;
    }

    /** Artemis recycles deleted entities only at the end of {@code World.process}, so that is the way in. */
    void flush() {
        flushing = true;
        try {
            world.process();
        } finally {
            flushing = false;
        }
    }

    /** Tells the subscriptions of any changes, which costs far less than a flush when there are none. */
    void notifySubscriptions() {
        updateEntityStates();
    }

    @Override
    protected void process() {
        if (flushing) {
            updateEntityStates();
        } else {
            super.process();
            String message = refusal;
            refusal = null;
            if (message != null) {
                throw new IllegalStateException(message);
            }
        }
    }
}
