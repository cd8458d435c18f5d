package dev.sidestep.web.demo.page;

import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import javax.imageio.ImageIO;
import org.openqa.selenium.By;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.WindowType;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.interactions.Actions;

/** A tab of a browser, as its user works it. Time is real here, so nothing is expected to be quick. */
final class Tab implements AutoCloseable {
    static final Duration PATIENCE = Duration.ofMinutes(1);

    private final ChromeDriver browser;
    private final String opener;
    private boolean isClosed;

    /** The picture is small, since it is drawn in software. */
    Tab(ChromeDriver browser) {
        this.browser = browser;
        opener = browser.getWindowHandle();
        browser.switchTo().newWindow(WindowType.TAB);
        resize(320, 200, 1);
    }

    /** Waits for a result that is neither null nor false. */
    static <T> T await(String what, Supplier<T> condition) {
        for (long deadlineNs = System.nanoTime() + PATIENCE.toNanos(); System.nanoTime() - deadlineNs < 0; ) {
            T result = condition.get();
            if (result != null && !result.equals(false)) {
                return result;
            }
            LockSupport.parkNanos(50_000_000);
        }
        throw new AssertionError("gave up waiting for " + what);
    }

    void open(URI page, String query) {
        browser.get(page + "?fps=5&" + query);
    }

    /** Opens the page and joins through its form. */
    void join(URI page, String query) {
        open(page, query);
        awaitShown("join").click();
    }

    void resize(int width, int height, int pixelRatio) {
        browser.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", height, "deviceScaleFactor", pixelRatio, "mobile", false));
    }

    /** Changes the browser, as later pages see it. */
    void beforeEachPage(String script) {
        browser.executeCdpCommand("Page.addScriptToEvaluateOnNewDocument", Map.of("source", script));
    }

    Object run(String script) {
        return browser.executeScript(script);
    }

    Actions hands() {
        return new Actions(browser, Duration.ZERO);
    }

    /** As an input method does. */
    void insert(String text) {
        browser.executeCdpCommand("Input.insertText", Map.of("text", text));
    }

    /** Runs an action with another tab in front. */
    void whileHidden(Runnable action) {
        String own = browser.getWindowHandle();
        browser.switchTo().newWindow(WindowType.TAB);
        action.run();
        browser.close();
        browser.switchTo().window(own);
    }

    WebElement awaitShown(String id) {
        WebElement element = browser.findElement(By.id(id));
        await("#" + id, element::isDisplayed);
        return element;
    }

    /** Waits for the menu to have this headline, and returns the sentence below it. */
    String awaitWords(String headline) {
        await(headline, () -> browser.findElement(By.id("headline")).getText().equals(headline));
        return browser.findElement(By.id("message")).getText();
    }

    /** Waits until the middle of the picture has the many shades of a level. */
    void awaitPicture() {
        await("a picture", () -> {
            BufferedImage image = screenshot();
            int[] middle = image.getRGB(image.getWidth() / 2 - 30, image.getHeight() * 5 / 8, 60, 30, null, 0, 60);
            return Arrays.stream(middle).distinct().count() > 50;
        });
    }

    @Override
    public void close() {
        if (!isClosed) {
            isClosed = true;
            browser.close();
            browser.switchTo().window(opener);
        }
    }

    private BufferedImage screenshot() {
        try {
            return ImageIO.read(new ByteArrayInputStream(browser.getScreenshotAs(OutputType.BYTES)));
        } catch (IOException e) {
            throw new AssertionError(e);
        }
    }
}
