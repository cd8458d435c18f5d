package dev.sidestep.netcode.internal.poll;

import dev.sidestep.ecs.internal.Failures;
import org.jspecify.annotations.Nullable;

/**
 * What a game's listeners and transport throw during a poll. It is held until the poll has done all its work, so that nothing
 * is left half done, lost or told twice.
 */
public final class HeldFailures {
    private @Nullable Throwable first;

    public void add(Throwable thrown) {
        first = Failures.first(first, thrown);
    }

    /** Throws the first failure, if there was one, with the later ones suppressed in it. */
    public void rethrow() {
        Throwable thrown = first;
        first = null;
        Failures.rethrow(thrown);
    }
}
