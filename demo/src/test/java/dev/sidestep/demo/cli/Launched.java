package dev.sidestep.demo.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A command in a process of its own. */
final class Launched implements AutoCloseable {
    private static final int PATIENCE_SECONDS = 120;
    private static final Pattern LISTENING = Pattern.compile("listening on (\\S+)\\R");

    private final Path out;
    private final Path err;
    private final Process process;

    Launched(Path folder, String line, Object... more) throws IOException {
        this(List.of(), folder, line, more);
    }

    Launched(List<String> jvmOptions, Path folder, String line, Object... more) throws IOException {
        out = Files.createTempFile(folder, "out", ".txt");
        err = Files.createTempFile(folder, "err", ".txt");
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
        command.addAll(1, jvmOptions);
        command.addAll(List.of(Outcome.words(line, more)));
        ProcessBuilder builder =
                new ProcessBuilder(command).redirectOutput(out.toFile()).redirectError(err.toFile());
        // Java announces these on standard error.
        builder.environment().keySet().removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
        process = builder.start();
    }

    /** Waits until a server says where it listens. */
    String address() throws IOException, InterruptedException {
        for (int waited = 0; waited < PATIENCE_SECONDS * 20 && process.isAlive(); waited++) {
            Matcher line = LISTENING.matcher(Files.readString(err));
            if (line.find()) {
                return line.group(1);
            }
            Thread.sleep(50);
        }
        throw new AssertionError("the server is not listening: " + Files.readString(err));
    }

    /** Sends SIGTERM, and waits. */
    Outcome terminate() throws IOException, InterruptedException {
        process.destroy();
        return await();
    }

    Outcome await() throws IOException, InterruptedException {
        assertThat(process.waitFor(PATIENCE_SECONDS, TimeUnit.SECONDS))
                .as("the process has ended")
                .isTrue();
        return new Outcome(process.exitValue(), Files.readString(out), Files.readString(err));
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
