package dev.sidestep.ecs.internal.artemis;

import com.artemis.InvocationStrategy;
import org.jspecify.annotations.Nullable;

/** Artemis's usual strategy, with a way to apply entity changes without running the game's own systems. */
public final class FlushStrategy extends InvocationStrategy {
    private boolean flushing;
    private @Nullable String refusal;

    /** Makes the game's next {@code World.process} throw as it ends. Throwing now would leave Artemis half updated. */
    public void refuse(String message) {
        refusal = message;
    }

    /** Artemis recycles deleted entities only at the end of {@code World.process}, so this runs it without the systems. */
    public void flush() {
        flushing = true;
        try {
            world.process();
        } finally {
            flushing = false;
        }
    }

    /** Tells the subscriptions of any changes, which costs far less than a flush when there are none. */
    public void notifySubscriptions() {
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
