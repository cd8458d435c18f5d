package dev.sidestep.demo.cli;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.lang.reflect.Field;
import java.nio.charset.StandardCharsets;

/** The launcher: all that concerns the process as a whole. */
public final class Main {
    private Main() {}

    /** Runs one command, and ends the process with its status. */
    public static void main(String[] args) {
        skipUnsafeNotice();
        StopSignal signal = new StopSignal();
        // System.out would hide a failure to write, such as a full disk.
        PrintWriter out = new PrintWriter(
                new OutputStreamWriter(new FileOutputStream(FileDescriptor.out), StandardCharsets.UTF_8), true);
        PrintWriter err = new PrintWriter(new OutputStreamWriter(System.err, StandardCharsets.UTF_8), true);
        signal.exit(Sidestep.execute(out, err, signal::listen, Arguments.asTyped(args)));
    }

    /**
     * From Java 24 on, the first use of {@code sun.misc.Unsafe} by Agrona or Chronicle prints four lines that a player
     * can do nothing about. A manifest cannot carry the flag that allows it, so the notice is marked as given.
     */
    private static void skipUnsafeNotice() {
        try {
            Field given = Class.forName("sun.misc.Unsafe").getDeclaredField("memoryAccessWarned");
            given.setAccessible(true);
            given.setBoolean(null, true);
        } catch (ReflectiveOperationException | RuntimeException e) {
            // This Java has no such notice, or will print it.
        }
    }
}
