package dev.sidestep.embedding;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/** A process that a test started. Closing it kills it, if it has not ended. */
final class Program implements AutoCloseable {
    private static final Set<String> HIDDEN_FLAGS = Set.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS");
    private static final long PATIENCE_NS = TimeUnit.MINUTES.toNanos(4);

    private final Path out;
    private final Path err;
    private final Process process;

    /** Runs a command in {@code folder}. What it prints is kept beside that folder, not in it. */
    Program(Path folder, List<String> command) throws IOException {
        out = Files.createTempFile(folder.getParent(), "out", ".txt");
        err = Files.createTempFile(folder.getParent(), "err", ".txt");
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(Files.createDirectories(folder).toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile());
        builder.environment().keySet().removeAll(HIDDEN_FLAGS);
        process = builder.start();
    }

    /** A command of the JDK that runs the tests. */
    static String jdkTool(String name) {
        return Path.of(System.getProperty("java.home"), "bin", name).toString();
    }

    /** Waits for a whole line on standard output. */
    String firstLine() throws IOException, InterruptedException {
        long startNs = System.nanoTime();
        while (!Files.readString(out).contains("\n")) {
            assertThat(process.isAlive() && System.nanoTime() - startNs < PATIENCE_NS)
                    .as(Files.readString(err))
                    .isTrue();
            Thread.sleep(20);
        }
        return Files.readAllLines(out).get(0);
    }

    /** Ends its standard input, waits for it to succeed, and returns its standard output. */
    List<String> finish() throws IOException, InterruptedException {
        try {
            process.getOutputStream().close();
            assertThat(process.waitFor(PATIENCE_NS, TimeUnit.NANOSECONDS))
                    .as("the program ends by itself")
                    .isTrue();
        } finally {
            close();
        }
        assertThat(process.exitValue())
                .as(Files.readString(out) + Files.readString(err))
                .isZero();
        return Files.readAllLines(out);
    }

    List<String> errors() throws IOException {
        return Files.readAllLines(err);
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
