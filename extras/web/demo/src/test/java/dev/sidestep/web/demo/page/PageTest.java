package dev.sidestep.web.demo.page;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidestep.demo.game.Weapon;
import dev.sidestep.movement.component.Input;
import dev.sidestep.netcode.Connection;
import dev.sidestep.netcode.security.ConnectToken;
import dev.sidestep.netcode.security.ServerKey;
import dev.sidestep.netcode.status.Counter;
import dev.sidestep.web.client.Chromium;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.json.Json;

/** The real page in Chromium, against a real server. */
class PageTest {
    private static final String MARKUP = "<img src=x onerror=f()>";

    private static ChromeDriver browser;

    @AutoClose
    private final Tab tab = new Tab(browser);

    @BeforeAll
    static void startBrowser() {
        browser = Chromium.start();
    }

    @AfterAll
    static void quitBrowser() {
        if (browser != null) {
            browser.quit();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"WebSocket", "WebTransport"})
    void aDoubleTapIsADodgeThatAUdpPlayerSeesAndThatNeedsNoCorrection(String transport) throws Exception {
        try (Venue venue = new Venue();
                Witness witness = new Witness(venue)) {
            tab.open(venue.url(), "seconds=600&rtt=150&name=Zoë&transport=" + transport.toLowerCase(Locale.ROOT));
            Connection player = venue.awaitPlayer("Zoë");
            tab.awaitPicture();
            venue.awaitInputs(player, 60);
            // Until now every input was the same, so a late one changed nothing.
            long lateBefore = venue.onServer(() -> player.count(Counter.LATE_INPUTS));

            Tab.await("a dodge", () -> {
                tab.hands().sendKeys("dd").perform();
                venue.awaitInputs(player, 60);
                return witness.seen.contains("Zoë dodged");
            });
            long lateInputs = venue.onServer(() -> player.count(Counter.LATE_INPUTS)) - lateBefore;

            assertThat(venue.onServer(player::roundTripMillis)).isGreaterThan(145);
            assertThat(browser.getTitle()).isEqualTo("Sidestep over " + transport);
            venue.onServer(() -> kick(player, "time"));
            Map<String, Number> report = report();
            assertThat(report.get("dodges").intValue()).isPositive();
            assertThat(report.get("snapshots").intValue()).isGreaterThan(30);
            System.out.printf("%s: %d late inputs, and %s%n", transport, lateInputs, report);
            if (lateInputs == 0) {
                assertThat(report.get("corrections").intValue()).isZero();
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"websocket", "webtransport"})
    void aClosedTabFreesItsSlot(String transport) {
        try (Venue venue = new Venue()) {
            tab.join(venue.url(), "transport=" + transport);
            venue.awaitPlayer("Player");

            tab.close();

            Tab.await("a free slot", () -> venue.slotsTaken() == 0);
        }
    }

    @Test
    void whenWebTransportFailsThePageFallsBackToWebSocketAndReportsAsPlayDoes() throws Exception {
        try (Venue venue = new Venue()) {
            // Without the hash of its certificate, the browser refuses the server.
            tab.beforeEachPage("""
                    window.WebTransport = class extends WebTransport {
                        constructor(url) { super(url); window.hasTried = true; }
                    };""");
            tab.open(venue.url(), "seconds=1");

            Map<String, Number> report = report();

            assertThat(tab.run("return window.hasTried")).isEqualTo(true);
            assertThat(browser.getTitle()).isEqualTo("Sidestep over WebSocket");
            assertThat(report)
                    .containsOnlyKeys(
                            "connected", "reconnects", "stalledPercent", "snapshots", "corrections", "dodges");
            assertThat(report.get("connected").intValue()).isOne();
            assertThat(report.get("snapshots").intValue()).isPositive();
            Tab.await("a free slot", () -> venue.slotsTaken() == 0);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"websocket", "webtransport"})
    void garbageOnTheWebPortDisturbsNobody(String transport) throws Exception {
        try (Venue venue = new Venue();
                Witness witness = new Witness(venue)) {
            tab.open(venue.url(), "seconds=600&transport=" + transport);
            Connection player = venue.awaitPlayer("Player");

            sendGarbage(new InetSocketAddress(venue.url().getHost(), venue.url().getPort()));

            say("still here");
            Tab.await("chat", () -> witness.seen.contains("Player: still here"));
            assertThat(venue.slotsTaken()).isEqualTo(2);
            venue.onServer(() -> kick(player, "time"));
            assertThat(report().get("reconnects").intValue()).isZero();
        }
    }

    @Test
    void aFullServerAndALostConnectionAreSaidInWords() throws Exception {
        try (Venue venue = new Venue(server -> server.maxClients(1))) {
            try (Witness unused = new Witness(venue)) {
                tab.join(venue.url(), "");
                assertThat(tab.awaitWords("Could not join")).isEqualTo("The server is full.");
            }
            Tab.await("a free slot", () -> venue.slotsTaken() == 0);
            tab.awaitShown("join").click();
            venue.awaitPlayer("Player");
        }
        assertThat(tab.awaitWords("Disconnected")).isEqualTo("The server shut down.");

        tab.awaitShown("join").click();
        assertThat(tab.awaitWords("Could not join")).contains("reached");
    }

    @Test
    void namesChatAndTheServersWordsStayText() throws Exception {
        String escaped = URLEncoder.encode(MARKUP, StandardCharsets.UTF_8);
        try (Venue venue = new Venue();
                Witness witness = new Witness(venue)) {
            tab.join(venue.url(), "name=" + escaped);
            Connection player = venue.awaitPlayer(MARKUP);

            say("<b>李 محمد 🙂");
            Tab.await("chat", () -> witness.seen.contains(MARKUP + ": <b>李 محمد 🙂"));
            venue.onServer(() -> kick(player, MARKUP));

            assertThat(tab.awaitWords("Disconnected")).isEqualTo("Removed by the server: " + MARKUP + ".");
            assertThat(browser.findElements(By.cssSelector("img, b"))).isEmpty();

            tab.open(venue.url(), "transport=" + escaped);
            assertThat(tab.awaitWords("This link is wrong")).contains("transport", MARKUP);
        }
    }

    @Test
    void joiningTakesTheMouseWhichThenTurnsAndShoots() {
        try (Venue venue = new Venue()) {
            tab.join(venue.url(), "");
            Connection player = venue.awaitPlayer("Player");
            Tab.await("the mouse", () -> tab.run("return document.pointerLockElement === picture"));
            int yaw = venue.read(player, Input.YAW);

            tab.hands().moveByOffset(20, 0).moveByOffset(20, 0).clickAndHold().perform();

            Tab.await("a turn", () -> venue.read(player, Input.YAW) != yaw);
            Tab.await("fire", () -> venue.read(player, Weapon.FIRE) == 1);
            tab.hands().release().perform();
            Tab.await("its end", () -> venue.read(player, Weapon.FIRE) == 0);
        }
    }

    @Test
    void aHiddenTabReleasesItsKeysAndPlaysOn() {
        try (Venue venue = new Venue()) {
            tab.join(venue.url(), "");
            Connection player = venue.awaitPlayer("Player");
            tab.hands().keyDown("w").perform();
            Tab.await("running", () -> venue.read(player, Input.FORWARD) > 0);

            tab.whileHidden(() -> {
                Tab.await("standing", () -> venue.read(player, Input.FORWARD) == 0);
                venue.awaitInputs(player, 60);
            });

            tab.hands().keyUp("w").keyDown("s").perform();
            Tab.await("backing", () -> venue.read(player, Input.FORWARD) < 0);
            tab.hands().keyUp("s").perform();
        }
    }

    /** The page takes another path for a renderer that does not say that it is software. */
    @ParameterizedTest
    @ValueSource(strings = {"SwiftShader", "A graphics card"})
    void thePictureFollowsTheTabAndOutlivesItsContext(String renderer) {
        try (Venue venue = new Venue()) {
            tab.beforeEachPage("""
                    const getContext = HTMLCanvasElement.prototype.getContext;
                    HTMLCanvasElement.prototype.getContext = function(kind, options) {
                        const context = getContext.call(this, kind, {...options, failIfMajorPerformanceCaveat: false});
                        if (kind === 'webgl2') {
                            window.gl = context;
                            gl.getParameter = () => '%s';
                        }
                        return context;
                    };""".formatted(renderer));
            tab.join(venue.url(), "");
            tab.awaitPicture();
            tab.resize(240, 160, 2);
            Tab.await(
                    "a new size",
                    () -> tab.run("return picture.width + 'x' + picture.height").equals("480x320"));

            tab.run("window.loser = gl.getExtension('WEBGL_lose_context'); loser.loseContext()");
            tab.awaitShown("blind");
            tab.run("loser.restoreContext()");

            tab.awaitPicture();
            assertThat(tab.run("return gl.getError()")).isEqualTo(0L);
            assertThat(tab.run("return gl.canvas === picture")).isEqualTo(!renderer.equals("SwiftShader"));
        }
    }

    @Test
    void aTokenGoesThroughTheFormAndNotTheUrl() {
        ServerKey key = ServerKey.generate();
        String token = ConnectToken.mint(key, 7, Instant.now().plusSeconds(3600), new byte[0])
                .toText();
        try (Venue venue = new Venue(server -> server.key(key))) {
            tab.join(venue.url(), "");
            assertThat(tab.awaitWords("Could not join")).contains("token");

            browser.findElement(By.tagName("summary")).click();
            tab.awaitShown("token").click();
            tab.insert(token);
            tab.hands().sendKeys(Keys.ENTER).perform();

            assertThat(venue.awaitPlayer("Player").clientId()).isEqualTo(7);
            assertThat(browser.getCurrentUrl()).doesNotContain(token);
        }
    }

    @Test
    void aBrowserThatCannotRunTheGameIsToldSo() {
        try (Venue venue = new Venue()) {
            tab.beforeEachPage("HTMLCanvasElement.prototype.getContext = () => null");
            tab.open(venue.url(), "");
            assertThat(tab.awaitWords("This browser cannot draw the game")).contains("WebGL");

            tab.beforeEachPage("WebAssembly.validate = () => false");
            tab.open(venue.url(), "");
            assertThat(tab.awaitWords("This browser is too old")).contains("WebAssembly");
        }
    }

    private void say(String text) {
        tab.hands().sendKeys(Keys.ENTER).perform();
        tab.insert(text);
        tab.hands().sendKeys("x", Keys.BACK_SPACE, Keys.ENTER).perform();
    }

    private Map<String, Number> report() {
        return new Json().toType(tab.awaitShown("report").getText(), Json.MAP_TYPE);
    }

    private static boolean kick(Connection player, String why) {
        player.kick(why);
        return true;
    }

    private static void sendGarbage(InetSocketAddress port) throws IOException {
        Random random = new Random(1);
        try (DatagramSocket udp = new DatagramSocket()) {
            for (int i = 0; i < 20; i++) {
                byte[] noise = new byte[1 + random.nextInt(1400)];
                random.nextBytes(noise);
                udp.send(new DatagramPacket(noise, noise.length, port));
                try (Socket tcp = new Socket(port.getAddress(), port.getPort())) {
                    tcp.getOutputStream().write(noise);
                }
            }
        }
    }
}
