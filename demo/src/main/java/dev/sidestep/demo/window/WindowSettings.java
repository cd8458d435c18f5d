package dev.sidestep.demo.window;

import java.nio.file.Path;
import java.time.Duration;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * How a window opens, and when it closes by itself.
 *
 * @param width in pixels, at least {@link #MIN_PIXELS}
 * @param framesASecond the most to draw, or 0 for the screen's own rate
 * @param length how long it stays open at most, once it has something to show
 * @param screenshot where its last frame is written as a PNG, if anywhere
 * @param stopRequested asked every frame whether to close
 */
public record WindowSettings(
        int width,
        int height,
        int framesASecond,
        Duration length,
        @Nullable Path screenshot,
        BooleanSupplier stopRequested) {
    /** The least width and height. */
    public static final int MIN_PIXELS = 200;

    /** Whether it is worth trying to open a window. Windows and macOS are taken to have a screen. */
    public static boolean hasDisplay() {
        String system = System.getProperty("os.name");
        return system.startsWith("Windows")
                || system.startsWith("Mac")
                || !System.getenv().getOrDefault("DISPLAY", "").isEmpty();
    }
}
