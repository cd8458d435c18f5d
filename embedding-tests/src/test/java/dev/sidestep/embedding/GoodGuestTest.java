package dev.sidestep.embedding;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidestep.embedding.guest.Host;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slf4j.simple.SimpleLogger;

/** Pins all that the library does to the JVM around it. docs/architecture.md lists the same, with the off switches. */
class GoodGuestTest {
    private static final boolean WARNS_OF_UNSAFE = Runtime.version().feature() >= 24;
    private static final String OPEN_HOOKS = "--add-opens=java.base/java.lang=ALL-UNNAMED";
    private static final List<String> THREADS = List.of(
            "started 3 threads",
            "running sidestep-server",
            "running daemon sidestep-recorder",
            "running daemon background~resource~releaser",
            "left daemon background~resource~releaser");

    @TempDir
    Path scratch;

    @Test
    void withNoFlagsOnlySlf4jPrintsAndOnlyChroniclesThreadIsLeft() throws Exception {
        Visit visit = visit(classPath(), List.of());

        assertThat(visit.out()).isEmpty();
        assertPrinted(
                visit,
                "SLF4J(W): No SLF4J providers were found.",
                "SLF4J(W): Defaulting to no-operation (NOP) logger implementation",
                "SLF4J(W): See ");
        assertThat(visit.facts()).containsExactlyInAnyOrderElementsOf(THREADS);
        assertThat(visit.files()).containsExactly(Host.RECORDING);
    }

    @Test
    void withAProviderOnlyChronicleLogs() throws Exception {
        Visit visit = visit(classPath(SimpleLogger.class), List.of());

        assertThat(visit.out()).isEmpty();
        assertPrinted(
                visit,
                "[main] INFO net.openhft.chronicle.core.Jvm - Chronicle core loaded from ",
                "[main] ERROR net.openhft.chronicle.core.internal.ClassUtil - Chronicle products may require ");
    }

    @Test
    void thereIsOneShutdownHookAndNoTemporaryOrHomeFile() throws Exception {
        Path home = Visit.home(scratch);

        Visit visit = visit(
                classPath(), List.of(OPEN_HOOKS, "-Djava.io.tmpdir=" + home, "-Duser.home=" + home), Host.COUNT_HOOKS);

        assertThat(visit.facts()).containsExactlyInAnyOrderElementsOf(threadsAnd("added 1 shutdown hooks"));
        assertThat(visit.files()).containsExactly(Host.RECORDING);
    }

    @Test
    void chronicleLoadsAStrayPropertiesFile() throws Exception {
        Files.writeString(Visit.home(scratch).resolveSibling("system.properties"), "stray=loaded");

        Visit visit = visit(classPath(), List.of());

        assertThat(visit.facts()).containsExactlyInAnyOrderElementsOf(threadsAnd("set stray=loaded"));
    }

    @Test
    void aHostThatUsesChronicleLaterStillReleasesInTheBackground() throws Exception {
        Visit visit = visit(classPath(), List.of(), Host.USE_CHRONICLE_LATER);

        assertThat(visit.facts()).contains("released on background~resource~releaser");
    }

    @Test
    void theOffSwitchesLeaveNothing() throws Exception {
        Files.writeString(Visit.home(scratch).resolveSibling("system.properties"), "stray=loaded");
        List<String> flags = new ArrayList<>(List.of(
                OPEN_HOOKS,
                "-Dsystem.properties=" + Files.createFile(scratch.resolve("empty.properties")),
                "-Dbackground.releaser.thread=false",
                "-Dorg.slf4j.simpleLogger.log.net.openhft=off"));
        if (WARNS_OF_UNSAFE) {
            flags.add("--sun-misc-unsafe-memory-access=allow");
        }

        Visit visit = visit(classPath(SimpleLogger.class), flags, Host.CLEAR_HOOK, Host.COUNT_HOOKS);

        assertThat(visit.out()).isEmpty();
        assertThat(visit.err()).isEmpty();
        assertThat(visit.facts())
                .containsExactlyInAnyOrder(
                        "started 2 threads",
                        "running sidestep-server",
                        "running daemon sidestep-recorder",
                        "added 0 shutdown hooks");
    }

    private Visit visit(String classPath, List<String> flags, String... options)
            throws IOException, InterruptedException {
        List<String> launch = new ArrayList<>(flags);
        launch.addAll(List.of("-cp", classPath, Host.class.getName()));
        return Visit.run(scratch, launch, options);
    }

    /** The library, the host, and the jars of these classes. */
    private static String classPath(Class<?>... more) throws URISyntaxException {
        List<Path> paths = new ArrayList<>(List.of(Library.locationOf(Host.class)));
        for (Class<?> type : more) {
            paths.add(Library.locationOf(type));
        }
        return Library.runtimePath(paths.toArray(Path[]::new));
    }

    private static List<String> threadsAnd(String fact) {
        return Stream.concat(THREADS.stream(), Stream.of(fact)).toList();
    }

    /** Standard error has lines that start like these, and besides them only the JDK's warning of Unsafe. */
    private static void assertPrinted(Visit visit, String... starts) {
        List<String> lines = new ArrayList<>(visit.err());
        if (WARNS_OF_UNSAFE) {
            int warning = lines.indexOf("WARNING: A terminally deprecated method in sun.misc.Unsafe has been called");
            assertThat(warning).as("where %s warn of Unsafe", lines).isNotNegative();
            assertThat(lines.subList(warning, warning + 4)).allMatch(line -> line.startsWith("WARNING: "));
            lines.subList(warning, warning + 4).clear();
        }
        assertThat(lines)
                .zipSatisfy(List.of(starts), (line, start) -> assertThat(line).startsWith(start));
    }
}
