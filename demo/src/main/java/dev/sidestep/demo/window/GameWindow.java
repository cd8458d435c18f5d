package dev.sidestep.demo.window;

import com.badlogic.gdx.ApplicationAdapter;
import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.Input.Keys;
import com.badlogic.gdx.backends.lwjgl3.Lwjgl3Application;
import com.badlogic.gdx.backends.lwjgl3.Lwjgl3ApplicationConfiguration;
import com.badlogic.gdx.backends.lwjgl3.Lwjgl3Graphics;
import com.badlogic.gdx.backends.lwjgl3.Lwjgl3WindowAdapter;
import com.badlogic.gdx.graphics.Pixmap;
import com.badlogic.gdx.utils.GdxRuntimeException;
import dev.sidestep.demo.run.RunFailure;
import dev.sidestep.demo.show.Screen;
import dev.sidestep.demo.show.Show;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.jspecify.annotations.Nullable;
import org.lwjgl.glfw.GLFW;

/** The window itself: it opens, runs a {@link Show} frame by frame, takes the screenshot, and closes. */
final class GameWindow extends ApplicationAdapter {
    private static final int USUAL_FRAMES_A_SECOND = 60;
    private static final int SAMPLES_A_PIXEL = 4;

    private final Show show;
    private final WindowSettings settings;
    private final DesktopHost host;
    private @Nullable Screen screen;
    private long startNs;

    GameWindow(Show show, DesktopHost host, WindowSettings settings) {
        this.show = show;
        this.host = host;
        this.settings = settings;
    }

    /**
     * Returns when the window has closed.
     *
     * @throws RunFailure naming the cause, if no window can be had
     */
    void run(String title) {
        // AWT only draws letters here, and on macOS it would fight GLFW for the first thread.
        System.setProperty("java.awt.headless", "true");
        Lwjgl3ApplicationConfiguration.useGlfwAsync();
        ByteArrayOutputStream complaints = new ByteArrayOutputStream();
        Lwjgl3ApplicationConfiguration.errorStream = new PrintStream(complaints, true, StandardCharsets.UTF_8);
        try {
            Lwjgl3Application unused = new Lwjgl3Application(this, configuration(title));
        } catch (GdxRuntimeException | LinkageError e) {
            if (e.getCause() instanceof RuntimeException fromShow) {
                throw fromShow;
            }
            String cause = complaints
                    .toString(StandardCharsets.UTF_8)
                    .lines()
                    .filter(line -> line.contains("Description"))
                    .map(line -> line.substring(line.indexOf(':') + 1).strip())
                    .findFirst()
                    .orElse(String.valueOf(e.getMessage()));
            throw new RunFailure("cannot open a window: " + cause, e);
        }
    }

    @Override
    public void create() {
        screen = new Screen(new OpenGl());
        Gdx.input.setInputProcessor(new DesktopInput(show));
        if (GLFW.glfwRawMouseMotionSupported()) {
            long handle = ((Lwjgl3Graphics) Gdx.graphics).getWindow().getWindowHandle();
            GLFW.glfwSetInputMode(handle, GLFW.GLFW_RAW_MOUSE_MOTION, GLFW.GLFW_TRUE);
        }
        startNs = System.nanoTime();
    }

    @Override
    public void render() {

        float seconds = Gdx.graphics.getDeltaTime();
        synchronized (show) {
            show.update(seconds);
        }
        if (show.isLoading()) {
            startNs = System.nanoTime();
        }
        Screen screen = Objects.requireNonNull(this.screen);
        screen.draw(show, seconds);
        boolean isTimeUp = !show.isLoading()
                && System.nanoTime() - startNs >= settings.length().toNanos();
        if (host.isClosing() || isTimeUp || settings.stopRequested().getAsBoolean()) {
            Path screenshot = settings.screenshot();
            if (screen.isVisible() && screenshot != null) {
                saveScreenshot(screenshot);
            }
            Gdx.app.exit();
        } else if (Gdx.input.isKeyJustPressed(Keys.F11)) {
            Gdx.app.postRunnable(this::toggleFullScreen);
        }
    }

    @Override
    public void dispose() {
        if (screen != null) {
            screen.dispose();
        }
    }

    private Lwjgl3ApplicationConfiguration configuration(String title) {
        Lwjgl3ApplicationConfiguration configuration = new Lwjgl3ApplicationConfiguration();
        configuration.setTitle(title);
        configuration.setWindowedMode(settings.width(), settings.height());
        configuration.setWindowSizeLimits(WindowSettings.MIN_PIXELS, WindowSettings.MIN_PIXELS, -1, -1);
        configuration.setDepthBits(24);
        configuration.setSamples(mayHaveGraphicsCard() ? SAMPLES_A_PIXEL : 0);

        configuration.disableAudio(true);
        // The cap is for drivers that ignore the request to wait for the screen.
        int refreshHz = Lwjgl3ApplicationConfiguration.getDisplayMode().refreshRate;
        configuration.setForegroundFPS(
                settings.framesASecond() > 0
                        ? settings.framesASecond()
                        : Math.max(USUAL_FRAMES_A_SECOND, refreshHz + 1));
        configuration.setWindowListener(new Lwjgl3WindowAdapter() {
            @Override
            public void focusLost() {
                show.focusLost();
            }

            @Override
            public boolean closeRequested() {
                host.close();
                return false;
            }
        });
        return configuration;
    }

    /** Antialiasing must be chosen before the driver can be asked, and a software renderer cannot afford it. */
    private static boolean mayHaveGraphicsCard() {
        return !System.getProperty("os.name").equals("Linux")
                || Stream.of("/dev/dri", "/dev/nvidiactl").map(Path::of).anyMatch(Files::exists);
    }

    private void toggleFullScreen() {
        if (Gdx.graphics.isFullscreen()) {
            Gdx.graphics.setWindowedMode(settings.width(), settings.height());
        } else {
            Gdx.graphics.setFullscreenMode(Gdx.graphics.getDisplayMode());
        }
    }

    private static void saveScreenshot(Path file) {
        int width = Gdx.graphics.getBackBufferWidth();
        int height = Gdx.graphics.getBackBufferHeight();
        Pixmap pixels = Pixmap.createFromFrameBuffer(0, 0, width, height);
        BufferedImage image = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
        for (int i = 0; i < width * height; i++) {
            image.setRGB(i % width, height - 1 - i / width, pixels.getPixel(i % width, i / width) >>> 8);
        }
        pixels.dispose();
        // A cache on disk needs a shutdown hook, which cannot be had after Ctrl-C.
        ImageIO.setUseCache(false);
        try (OutputStream out = Files.newOutputStream(file)) {
            ImageIO.write(image, "png", out);
        } catch (IOException e) {
            throw new RunFailure("cannot write the screenshot " + file + ": " + e.getMessage(), e);
        }
    }
}
