package dev.sidestep.ecs.internal;

import org.agrona.LangUtil;
import org.jspecify.annotations.Nullable;

/** Holds back what listeners throw until every other call has been made. */
public final class Failures {
    /** A listener that always throws would otherwise keep a stack trace for every event. */
    private static final int MAX_SUPPRESSED = 16;

    private Failures() {}

    /** The first of the two that is not null. If there are both, the later is suppressed in the earlier. */
    @SuppressWarnings("ReferenceEquality") // A throwable cannot suppress itself.
    public static @Nullable Throwable first(@Nullable Throwable earlier, @Nullable Throwable later) {
        if (earlier == null) {
            return later;
        }
        if (later != null && later != earlier && earlier.getSuppressed().length < MAX_SUPPRESSED) {
            earlier.addSuppressed(later);
        }
        return earlier;
    }

    /** Throws the failure as it is, if there is one. */
    public static void rethrow(@Nullable Throwable failure) {
        if (failure != null) {
            LangUtil.rethrowUnchecked(failure);
        }
    }
}
