package dev.sidestep.embedding;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidestep.embedding.guest.Host;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** What a {@link Host} in a JVM of its own printed and wrote down, and the files that are then in its folder. */
record Visit(List<String> out, List<String> err, List<String> facts, List<String> files) {
    private static final Set<String> HIDDEN_FLAGS = Set.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS");

    /** The host's working directory. */
    static Path home(Path scratch) throws IOException {
        return Files.createDirectories(scratch.resolve("parent/home"));
    }

    /**
     * Runs the host, which must end by itself and succeed.
     *
     * @param launch what {@code java} is given, up to the main class
     */
    static Visit run(Path scratch, List<String> launch, String... options) throws IOException, InterruptedException {
        Path out = scratch.resolve("out");
        Path err = scratch.resolve("err");
        Path facts = scratch.resolve("facts");
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(launch);
        command.add(facts.toString());
        command.addAll(List.of(options));
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(home(scratch).toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile());
        builder.environment().keySet().removeAll(HIDDEN_FLAGS);
        Process process = builder.start();
        try {
            assertThat(process.waitFor(2, TimeUnit.MINUTES))
                    .as("the JVM ends by itself")
                    .isTrue();
        } finally {
            process.destroyForcibly();
        }
        assertThat(process.exitValue())
                .as(Files.readString(out) + Files.readString(err))
                .isZero();
        return new Visit(
                Files.readAllLines(out), Files.readAllLines(err), Files.readAllLines(facts), filesIn(home(scratch)));
    }

    private static List<String> filesIn(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.map(file -> file.getFileName().toString()).toList();
        }
    }
}
