package dev.sidestep.demo.cli;

import dev.sidestep.demo.run.RunFailure;
import dev.sidestep.demo.window.WindowSettings;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The size and pace of a window, and its screenshot. */
final class WindowOptions {
    private static final int MAX_PIXELS = 8192;
    private static final int MIN_FPS = 5;
    private static final int MAX_FPS = 1000;
    private static final byte[] PNG_START = {(byte) 0x89, 'P', 'N', 'G'};

    @Option(
            names = "--screenshot",
            paramLabel = "FILE",
            order = 45,
            description = "Write the last frame as a PNG, when --seconds is up or the window is closed.")
    private @Nullable Path screenshot;

    private int width = 1280;
    private int height = 720;
    private int framesASecond;

    @Option(names = "--size", paramLabel = "WxH", order = 46, description = "Size of the window (1280x720).")
    void size(String text) {
        String[] sides = text.split("x", -1);
        if (sides.length != 2) {
            throw Values.refusal("--size", "a width and a height, such as 1280x720", text);
        }
        width = Values.count("the width of --size", sides[0], WindowSettings.MIN_PIXELS, MAX_PIXELS);
        height = Values.count("the height of --size", sides[1], WindowSettings.MIN_PIXELS, MAX_PIXELS);
    }

    @Option(names = "--fps", paramLabel = "N", order = 47, description = "The most frames a second (the screen's).")
    void framesASecond(String text) {
        framesASecond = Values.count("--fps", text, MIN_FPS, MAX_FPS);
    }

    /** Refuses now what would fail only after the game. From here on, a signal closes the window in good order. */
    WindowSettings settings(Duration length, Terminal terminal) {
        if (screenshot != null) {
            checkScreenshot(screenshot);
        }
        if (!WindowSettings.hasDisplay()) {
            throw new RunFailure("cannot open a window: there is no display (DISPLAY is not set)");
        }
        return new WindowSettings(width, height, framesASecond, length, screenshot, terminal.listenForStop());
    }

    /** An earlier screenshot may be replaced, but not a recording or a map that was named by mistake. */
    private static void checkScreenshot(Path file) {
        String refusal = "cannot write the screenshot " + file + ": ";
        if (Files.isDirectory(file) || !Files.isDirectory(file.toAbsolutePath().resolveSibling("."))) {
            throw new RunFailure(refusal + "it must be a file in a folder that exists");
        }
        if (Files.isRegularFile(file)) {
            try (InputStream in = Files.newInputStream(file)) {
                byte[] start = in.readNBytes(PNG_START.length);
                if (start.length > 0 && !Arrays.equals(start, PNG_START)) {
                    throw new RunFailure(refusal + "it already exists, and is not a PNG");
                }
            } catch (IOException e) {
                throw new RunFailure(refusal + "it already exists, and cannot be read", e);
            }
        }
    }
}
