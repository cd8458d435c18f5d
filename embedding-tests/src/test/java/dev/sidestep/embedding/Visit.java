package dev.sidestep.embedding;

import dev.sidestep.embedding.guest.Host;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** What a {@link Host} in a JVM of its own printed and wrote down, and the files that are then in its folder. */
record Visit(List<String> out, List<String> err, List<String> facts, List<String> files) {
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
        Path facts = scratch.resolve("facts");
        List<String> command = new ArrayList<>(List.of(Program.jdkTool("java")));
        command.addAll(launch);
        command.add(facts.toString());
        command.addAll(List.of(options));
        try (Program host = new Program(home(scratch), command)) {
            return new Visit(host.finish(), host.errors(), Files.readAllLines(facts), filesIn(home(scratch)));
        }
    }

    private static List<String> filesIn(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.map(file -> file.getFileName().toString()).toList();
        }
    }
}
