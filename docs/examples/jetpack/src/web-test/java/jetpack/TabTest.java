package jetpack;

import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.sidestep.movement.component.Input;
import dev.sidestep.netcode.Connection;
import dev.sidestep.netcode.Server;
import dev.sidestep.netcode.ServerHost;
import dev.sidestep.web.server.WebServer;
import java.io.File;
import java.time.Duration;
import java.util.Arrays;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;

class TabTest {
    @Test
    void thePilotChatsFliesRunsDryAndHearsKeysInChromium() throws InterruptedException {
        assumeTrue(onPath("chromium").isPresent() && onPath("chromedriver").isPresent(), "there is no Chromium");
        WebServer web = WebServer.builder("127.0.0.1", 0).classPathFiles("site").build();
        Server server = Sky.serve(Server.builder(web));
        try (ServerHost host = ServerHost.start(server)) {
            ChromeDriver browser = startChromium();
            try {
                browser.manage().timeouts().implicitlyWait(Duration.ofSeconds(60));
                browser.get(web.url().toString());
                for (String words : new String[] {"chat: hello", "other at height", "out of fuel!"}) {
                    By screen = By.xpath("//pre[contains(., '" + words + "')]");
                    assertTrue(
                            browser.findElements(screen).size() == 1, words + " is not in " + browser.getPageSource());
                }
                new Actions(browser).keyDown("w").perform();
                awaitForward(1, host, server);
                browser.executeScript("window.dispatchEvent(new Event('blur'))");
                awaitForward(0, host, server);
            } finally {
                browser.quit();
            }
        }
    }

    private static void awaitForward(int value, ServerHost host, Server server) throws InterruptedException {
        for (int tries = 0;
                host.submit(() -> forward(server.connections().get(0))).join() != value;
                tries++) {
            assertTrue(tries < 3000, "the server never got a forward of " + value);
            Thread.sleep(20);
        }
    }

    private static int forward(Connection member) {
        return member.cell().orElseThrow().simulation().get(member.avatar(), Input.FORWARD);
    }

    private static ChromeDriver startChromium() {
        ChromeOptions options = new ChromeOptions()
                .setBinary(onPath("chromium").orElseThrow())
                .addArguments(
                        "--headless", "--disable-gpu", "--disable-background-networking", "--disable-component-update");
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        File driver = onPath("chromedriver").orElseThrow();
        return new ChromeDriver(
                new ChromeDriverService.Builder().usingDriverExecutable(driver).build(), options);
    }

    private static Optional<File> onPath(String program) {
        return Arrays.stream(System.getenv("PATH").split(File.pathSeparator))
                .map(folder -> new File(folder, program))
                .filter(File::canExecute)
                .findFirst();
    }
}
