package dev.sidestep.demo.window;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.sidestep.demo.cli.Main;
import dev.sidestep.demo.game.Arena;
import dev.sidestep.demo.game.Instagib;
import dev.sidestep.demo.world.Levels;
import dev.sidestep.movement.ArenaRules;
import dev.sidestep.movement.component.Dodge;
import dev.sidestep.movement.component.MovementEvents;
import dev.sidestep.netcode.Server;
import dev.sidestep.netcode.ServerHost;
import dev.sidestep.netcode.transport.UdpTransport;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The real program in a real X11 window, worked by xdotool. Time is real here, so nothing is expected to be quick: the
 * taps are repeated until they have their effect. With {@code -Dsidestep.window.required} it fails rather than skips.
 */
class WindowTest {
    private static final Duration PATIENCE = Duration.ofMinutes(3);

    @TempDir
    Path folder;

    @Test
    void aDoubleTapInTheWindowIsADodgeOnTheServer() throws Exception {
        assumeTrue(Boolean.getBoolean("sidestep.window.required") || canTypeIntoAWindow(), "needs X11 and xdotool");
        UdpTransport socket = UdpTransport.listen("127.0.0.1", 0);
        Server server = Server.builder(socket)
                .messages(Instagib.MESSAGES)
                .timeout(PATIENCE)
                .build();
        CompletableFuture<Integer> dodge = new CompletableFuture<>();
        Arena.builder(ArenaRules.builder(Levels.arena()).build())
                .open(server)
                .cell()
                .simulation()
                .addEventListener(event -> {
                    if (event.is(MovementEvents.DODGED)) {
                        dodge.complete(event.get(MovementEvents.DIRECTION));
                    }
                });
        Path screenshot = folder.resolve("last.png");
        Process game = play("127.0.0.1:" + socket.localAddress().getPort(), screenshot);
        try (ServerHost unused = ServerHost.start(server)) {
            long deadlineNs = System.nanoTime() + PATIENCE.toNanos();
            while (!dodge.isDone() && game.isAlive() && System.nanoTime() < deadlineNs) {
                xdotool(
                        "search",
                        "--all",
                        "--pid",
                        String.valueOf(game.pid()),
                        "--name",
                        "Sidestep",
                        "key",
                        "--delay",
                        "20",
                        "d",
                        "d");
                // Well beyond the window of a double tap, so that two rounds cannot make one.
                Thread.sleep(1000);
            }
            assertThat(dodge).as(this::log).isCompletedWithValue(Dodge.RIGHT);

            game.toHandle().destroy();
            assertThat(game.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS)).isTrue();
            assertThat(game.exitValue()).as(this::log).isZero();
        } finally {
            game.destroyForcibly();
        }
        BufferedImage image = ImageIO.read(screenshot.toFile());
        int[] belowTheCrosshair = image.getRGB(130, 125, 60, 30, null, 0, 60);
        assertThat(Arrays.stream(belowTheCrosshair).distinct().count())
                .as("shades of the level")
                .isGreaterThan(50);
    }

    private Process play(String server, Path screenshot) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "play",
                "--screenshot",
                screenshot.toString()));
        command.addAll(List.of(("--size 320x200 --fps 20 --connect-timeout 60 --connect " + server).split(" ")));
        return new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("log").toFile())
                .start();
    }

    private String log() {
        try {
            return "the game printed: " + Files.readString(folder.resolve("log"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static boolean canTypeIntoAWindow() throws InterruptedException {
        try {
            return System.getProperty("os.name").equals("Linux")
                    && WindowSettings.hasDisplay()
                    && xdotool("getdisplaygeometry");
        } catch (IOException notInstalled) {
            return false;
        }
    }

    private static boolean xdotool(String... arguments) throws IOException, InterruptedException {
        List<String> command =
                Stream.concat(Stream.of("xdotool"), Stream.of(arguments)).toList();
        return new ProcessBuilder(command)
                        .redirectErrorStream(true)
                        .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                        .start()
                        .waitFor()
                == 0;
    }
}
