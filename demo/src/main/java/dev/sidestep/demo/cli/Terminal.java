package dev.sidestep.demo.cli;

import java.io.PrintWriter;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** What a command has of its process. Results go to standard output, and all else to standard error. */
final class Terminal {
    private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]");
    private static final Pattern SECRET = Pattern.compile("(sidestep-(?:key|token|ticket)-\\d+\\.)[\\w-]{16,}");

    private final PrintWriter out;
    private final PrintWriter err;
    private final Supplier<BooleanSupplier> stopSignal;

    Terminal(PrintWriter out, PrintWriter err, Supplier<BooleanSupplier> stopSignal) {
        this.out = out;
        this.err = err;
        this.stopSignal = stopSignal;
    }

    PrintWriter out() {
        return out;
    }

    /** Prints one line, whatever a file's name or a server's text has put in it, and hides a misplaced secret. */
    void note(String line) {
        String discreet = SECRET.matcher(line).replaceAll("$1[hidden]");
        err.println(UNPRINTABLE.matcher(discreet).replaceAll("?"));
        err.flush();
    }

    void complain(String cause) {
        note("sidestep: " + cause);
    }

    /** From now on SIGTERM and Ctrl-C only make the result true, and the command must finish by itself. */
    BooleanSupplier listenForStop() {
        return stopSignal.get();
    }
}
