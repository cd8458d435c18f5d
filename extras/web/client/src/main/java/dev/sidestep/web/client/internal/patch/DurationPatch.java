package dev.sidestep.web.client.internal.patch;

import java.time.Duration;

/** What the library uses of {@link Duration}, and TeaVM lacks. */
@SuppressWarnings({"JavaDurationGetSecondsToToSeconds", "JavaDurationGetSecondsGetNano"}) // These are what it advises.
public final class DurationPatch {
    private DurationPatch() {}

    public static long toSeconds(Duration duration) {
        return duration.getSeconds();
    }

    public static int toNanosPart(Duration duration) {
        return duration.getNano();
    }
}
