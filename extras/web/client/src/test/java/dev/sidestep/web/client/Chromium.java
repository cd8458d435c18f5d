package dev.sidestep.web.client;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;

/** Starts the Chromium that is on the path, without a screen. */
public final class Chromium {
    /** Selenium warns that it lacks the bindings for Chromium's own protocol, which no test needs. */
    private static final Logger SELENIUM_LOG = Logger.getLogger("org.openqa.selenium");

    private Chromium() {}

    /** Skips the test if there is no browser, unless {@code -Dsidestep.browser.required=true}. */
    public static void assumeInstalled() {
        assumeTrue(
                Boolean.getBoolean("sidestep.browser.required")
                        || (onPath("chromium").isPresent()
                                && onPath("chromedriver").isPresent()),
                "chromium and chromedriver are not on the path");
    }

    /** The caller quits it. */
    public static ChromeDriver start(String... moreArguments) {
        assumeInstalled();
        SELENIUM_LOG.setLevel(Level.SEVERE);
        ChromeOptions options = new ChromeOptions()
                .setBinary(onPath("chromium").orElseThrow())
                .addArguments(
                        "--headless",
                        "--no-first-run",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync",
                        "--disable-dev-shm-usage",
                        "--enable-unsafe-swiftshader")
                .addArguments(moreArguments);
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        options.setCapability("goog:loggingPrefs", Map.of("browser", "ALL"));
        return new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(onPath("chromedriver").orElseThrow())
                        .build(),
                options);
    }

    private static Optional<File> onPath(String program) {
        return Arrays.stream(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1))
                .map(folder -> new File(folder, program))
                .filter(File::canExecute)
                .findFirst();
    }
}
