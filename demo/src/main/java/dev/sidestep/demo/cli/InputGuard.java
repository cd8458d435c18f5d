package dev.sidestep.demo.cli;

import dev.sidestep.demo.run.RunFailure;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Refuses, before it starts, a command that would write to a file that it reads. */
final class InputGuard {
    /**
     * The options that name outputs, and what each writes. Every other path on a command line is an input, so a new one is
     * protected without a word here.
     */
    private static final Map<String, String> OUTPUTS = Map.of("--record", "a recording", "--screenshot", "a PNG");

    /** A shell can append standard output to an input. Where this name does not exist, it matches nothing. */
    private static final Use STANDARD_OUTPUT = new Use("standard output", new File("/dev/stdout"));

    private record Use(String description, File file) {}

    private InputGuard() {}

    static void check(CommandSpec command) {
        List<Use> inputs = filesOfJava();
        Map<Use, String> outputs = new LinkedHashMap<>(Map.of(STANDARD_OUTPUT, "a printout"));
        for (ArgSpec argument : command.args()) {
            Object value = argument.type() == Path.class ? argument.getValue() : null;
            if (value instanceof Path path) {
                String name = argument instanceof OptionSpec option ? option.longestName() : "the argument";
                Use use = new Use(name + " " + path, path.toFile());
                String content = OUTPUTS.get(name);
                if (content == null) {
                    inputs.add(use);
                } else {
                    outputs.put(use, content);
                }
            }
        }
        outputs.forEach((output, content) -> {
            for (Use input : inputs) {
                if (isSameFile(output.file, input.file)) {
                    throw new RunFailure(output.description + " is the same file as " + input.description
                            + ", which is an input and not " + content + " to replace");
                }
            }
        });
    }

    /** What was read to start this process: the jars, and the argument files of {@code java @file}. */
    private static List<Use> filesOfJava() {
        List<Use> files = new ArrayList<>();
        for (String entry : System.getProperty("java.class.path", "").split(File.pathSeparator, -1)) {
            files.add(new Use("the program " + entry, new File(entry)));
        }
        for (String argument : ProcessHandle.current().info().arguments().orElse(new String[0])) {
            if (argument.startsWith("@")) {
                files.add(new Use("the argument file " + argument, new File(argument.substring(1))));
            }
        }
        return files;
    }

    /** Under any spelling or link. A terminal or a pipe loses nothing by being both read and written. */
    private static boolean isSameFile(File output, File input) {
        try {
            return output.isFile() && input.isFile() && Files.isSameFile(output.toPath(), input.toPath());
        } catch (IOException e) {
            throw new RunFailure("cannot tell whether " + output + " is " + input + ": " + e.getMessage(), e);
        }
    }
}
