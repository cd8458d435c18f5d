package dev.sidestep.embedding;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** The three library modules, and what this build made of them. */
enum Library {
    ECS_CORE("ecs-core", "dev.sidestep.ecs"),
    MOVEMENT_SYSTEMS("movement-systems", "dev.sidestep.movement"),
    NETCODE("netcode", "dev.sidestep.netcode");

    static final String VERSION = System.getProperty("sidestep.version");

    private final String folder;
    /** The name of the Java module, and of its top package. */
    final String moduleName;

    Library(String folder, String moduleName) {
        this.folder = folder;
        this.moduleName = moduleName;
    }

    /** The three jars and all that they bring to a game's class path. */
    static List<Path> runtimeJars() {
        return Stream.of(System.getProperty("sidestep.classpath").split(File.pathSeparator, -1))
                .map(Path::of)
                .toList();
    }

    /** The same jars and {@code more}, as a class or module path. */
    static String runtimePath(Path... more) {
        return Stream.concat(runtimeJars().stream(), Stream.of(more))
                .map(Path::toString)
                .collect(Collectors.joining(File.pathSeparator));
    }

    /** The jar or folder that a class was loaded from. */
    static Path locationOf(Class<?> type) throws URISyntaxException {
        return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
    }

    static List<String> entriesOf(Path jar) {
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            return zip.stream().map(ZipEntry::getName).toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** What is installed under the module's name and this ending, such as {@code -sources.jar}. */
    Path artifact(String ending) {
        return Path.of("..", folder, "target", "sidestep-" + folder + "-" + VERSION + ending);
    }

    /** The jar of the earlier build that {@code -Dbaseline} names. */
    Path baselineJar() {
        return Path.of(
                System.getProperty("baseline"),
                "sidestep-" + folder + "-" + System.getProperty("baseline.version") + ".jar");
    }

    Path sources() {
        return Path.of("..", folder, "src", "main", "java");
    }
}
