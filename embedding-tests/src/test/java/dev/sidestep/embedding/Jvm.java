package dev.sidestep.embedding;

import dev.sidestep.embedding.race.RaceClient;
import dev.sidestep.embedding.race.RaceServer;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One way to run a game: a {@code java} command, its flags and its class path. */
record Jvm(String java, List<String> flags, List<Path> classPath) {
    static final Path TEST_CLASSES = Path.of("target/test-classes").toAbsolutePath();

    /** This JDK, with this build's jars and the test classes. */
    static Jvm plain() {
        // These programs are short, so the optimising compiler would only take processor time from them.
        return new Jvm(Program.jdkTool("java"), List.of("-XX:TieredStopAtLevel=1"), Library.runtimeJars())
                .withFirst(List.of(TEST_CLASSES));
    }

    Jvm withHome(Path javaHome) {
        return new Jvm(javaHome.resolve("bin/java").toString(), flags, classPath);
    }

    Jvm withFlag(String flag) {
        return new Jvm(java, Stream.concat(flags.stream(), Stream.of(flag)).toList(), classPath);
    }

    Jvm withClassPath(List<Path> paths) {
        return new Jvm(java, flags, paths);
    }

    Jvm withFirst(List<Path> paths) {
        return withClassPath(Stream.concat(paths.stream(), classPath.stream()).toList());
    }

    /** Leaves out the jars whose names start so. */
    Jvm without(String prefix) {
        return withClassPath(classPath.stream()
                .filter(path -> !path.getFileName().toString().startsWith(prefix))
                .toList());
    }

    /** Programs that are given the same {@code scratch} share a working directory. */
    Program start(Path scratch, String mainClass, String... args) throws IOException {
        List<String> command = new ArrayList<>(List.of(java));
        command.addAll(flags);
        command.add("-cp");
        command.add(classPath.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator)));
        command.add(mainClass);
        command.addAll(List.of(args));
        return new Program(scratch.resolve("work"), command);
    }

    /** Returns the standard output of a program, which must succeed. */
    List<String> run(Path scratch, Class<?> main, String... args) throws IOException, InterruptedException {
        return start(scratch, main.getName(), args).finish();
    }

    /** Returns what a {@link RaceClient} prints after meeting a server on {@code other}, which leaves a recording. */
    String raceOn(Jvm other, Path scratch) throws IOException, InterruptedException {
        try (Program server = other.start(scratch, RaceServer.class.getName())) {
            List<String> printed = run(scratch, RaceClient.class, server.firstLine());
            server.finish();
            return String.join("\n", printed);
        }
    }
}
