package dev.sidestep.demo.cli;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** Without a locale, as in most containers, Java reads the command line as ASCII and loses every other letter. */
final class Arguments {
    private static final char LOST = '\uFFFD';

    private Arguments() {}

    /** The arguments, with any that lost letters read again as UTF-8 where Linux still has their bytes. */
    static String[] asTyped(String[] args) {
        if (Arrays.stream(args).allMatch(arg -> arg.indexOf(LOST) < 0)) {
            return args;
        }
        try {
            return restore(args, Files.readAllBytes(Path.of("/proc/self/cmdline")));
        } catch (IOException e) {
            return args;
        }
    }

    /** The command line holds Java's own words and then the arguments, each ended by a zero byte. */
    static String[] restore(String[] args, byte[] commandLine) {
        String[] asAscii = new String(commandLine, StandardCharsets.US_ASCII).split("\0", -1);
        String[] asUtf8 = new String(commandLine, StandardCharsets.UTF_8).split("\0", -1);
        int end = asAscii.length - 1;
        int start = end - args.length;
        boolean wasReadAsAscii = start >= 0 && Arrays.equals(args, Arrays.copyOfRange(asAscii, start, end));
        return wasReadAsAscii ? Arrays.copyOfRange(asUtf8, start, end) : args;
    }
}
