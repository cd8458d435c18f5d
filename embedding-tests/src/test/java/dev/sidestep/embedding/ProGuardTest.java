package dev.sidestep.embedding;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidestep.embedding.race.Kit;
import dev.sidestep.embedding.race.RaceClient;
import dev.sidestep.embedding.race.RaceReplay;
import dev.sidestep.embedding.race.RaceServer;
import dev.sidestep.netcode.Server;
import dev.sidestep.netcode.ServerHost;
import dev.sidestep.netcode.transport.UdpTransport;
import java.io.File;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slf4j.simple.SimpleLogger;

/** Games that ProGuard has shrunk, optimised and obfuscated, with no rules but those in the jars and their main methods. */
class ProGuardTest {
    private static final Path EXAMPLES = Path.of("target/linted-examples").toAbsolutePath();
    private static final String JETPACK = "jetpack.Main";

    private static Path jar;
    private static Jvm obfuscated;

    @TempDir
    Path scratch;

    @BeforeAll
    static void obfuscate(@TempDir Path folder) throws Exception {
        jar = folder.resolve("game.jar");
        List<String> rules = new ArrayList<>();
        rules.add("-injars '" + EXAMPLES + "'(!**Test*.class,!**/Tab*,!**/WebMain*,jetpack/**)");
        rules.add("-injars '" + Jvm.TEST_CLASSES + "'(**/race/**)");
        rules.add(
                "-injars '" + Library.locationOf(SimpleLogger.class) + "'(!META-INF/MANIFEST.MF,!**module-info.class)");
        for (Path library : Library.runtimeJars()) {
            rules.add("-injars '" + library + "'(!META-INF/**,!module-info.class)");
            Library.entriesOf(library).stream()
                    .filter(entry -> entry.matches("META-INF/proguard/.+"))
                    .forEach(entry -> rules.add("-include 'jar:" + library.toUri() + "!/" + entry + "'"));
        }
        rules.add("-outjars '" + jar + "'");
        for (Path module : extractJdkModules(folder)) {
            rules.add("-libraryjars '" + module + "'(!module-info.class)");
        }
        for (String main : List.of(
                JETPACK,
                RaceServer.class.getName(),
                RaceClient.class.getName(),
                RaceReplay.class.getName(),
                Kit.class.getName())) {
            rules.add("-keep class " + main + " { public static void main(java.lang.String[]); }");
        }

        List<Path> testClassPath = Stream.of(
                        System.getProperty("java.class.path").split(File.pathSeparator, -1))
                .map(Path::of)
                .toList();
        Jvm.plain()
                .withClassPath(testClassPath)
                .start(folder, "proguard.ProGuard", "@" + Files.write(folder.resolve("game.pro"), rules))
                .finish();
        obfuscated = Jvm.plain().withClassPath(List.of(jar));
    }

    /** Not every JDK has the jmod files that ProGuard is usually given. */
    private static List<Path> extractJdkModules(Path folder) throws Exception {
        Path classes = folder.resolve("jdk");
        new Program(
                        classes,
                        List.of(
                                Program.jdkTool("jimage"),
                                "extract",
                                "--include=regex:/(java.base|java.management|jdk.unsupported)/.*",
                                Path.of(System.getProperty("java.home"), "lib", "modules")
                                        .toString()))
                .finish();
        try (Stream<Path> modules = Files.list(classes)) {
            return modules.toList();
        }
    }

    @Test
    void theLibraryIsShrunkAndRenamed() {
        assertThat(Library.entriesOf(jar))
                .contains("jetpack/Jetpack.class", "jetpack/Chat.class")
                .doesNotContain("jetpack/JetpackSystem.class")
                .noneMatch(entry -> entry.matches("dev/sidestep/.*/(Server|Client|Level|Simulation)\\.class"));
    }

    @Test
    void aComponentKeepsTheFieldsThatItHoldsIndirectly() throws Exception {
        assertThat(obfuscated.run(scratch, Kit.class))
                .hasSize(1)
                .isEqualTo(Jvm.plain().run(scratch, Kit.class));
    }

    @Test
    void theJetpackExampleJoinsAPlainServer() throws Exception {
        UdpTransport socket = UdpTransport.listen("127.0.0.1", 0);
        String port = "" + socket.localAddress().getPort();
        try (URLClassLoader plain =
                        new URLClassLoader(new URL[] {EXAMPLES.toUri().toURL()});
                ServerHost host = ServerHost.start(serveJetpack(plain, socket))) {
            List<String> screen = obfuscated
                    .start(scratch, JETPACK, "join", "127.0.0.1", port)
                    .finish();

            assertThat(screen)
                    .contains("chat: hello")
                    .anyMatch(line -> line.matches("you at height [1-9].*"))
                    .anyMatch(line -> line.startsWith("other at height "));
        }
    }

    /** The example's main method neither takes a free port nor says when it listens, so this goes around it. */
    private static Server serveJetpack(ClassLoader example, UdpTransport socket) throws ReflectiveOperationException {
        Method serve = example.loadClass("jetpack.Sky").getDeclaredMethod("serve", Server.Builder.class);
        serve.setAccessible(true);
        return (Server) serve.invoke(null, Server.builder(socket));
    }

    @Test
    void anObfuscatedClientPlaysOnAPlainServerAndReadsItsRecording() throws Exception {
        assertThat(obfuscated.raceOn(Jvm.plain(), scratch)).isEqualTo(RaceClient.FINISHED);

        assertThat(obfuscated.run(scratch, RaceReplay.class)).containsExactly("GOLD");
    }

    @Test
    void aPlainClientPlaysOnAnObfuscatedServerAndReadsItsRecording() throws Exception {
        assertThat(Jvm.plain().raceOn(obfuscated, scratch)).isEqualTo(RaceClient.FINISHED);

        assertThat(Jvm.plain().run(scratch, RaceReplay.class)).containsExactly("GOLD");
    }
}
