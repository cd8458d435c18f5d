package dev.sidestep.web.client.probe;

import java.util.ArrayList;
import java.util.List;
import org.teavm.jso.JSBody;
import quarry.Diggers;

/** Programs whose output must be the same on the JVM and in a browser. */
public final class Probes {
    public static final int TICKS = 3000;

    private Probes() {}

    public static void main(String[] args) {
        answer(String.join("\n", run(args[0])));
    }

    public static List<String> run(String probe) {
        return switch (probe) {
            case "arithmetic" -> Arithmetic.results();
            case "library" -> Library.results();
            case "exceptions" -> Arithmetic.exceptions();
            case "containers" -> Containers.results();
            case "declarations" -> Declarations.results();
            case "cryptography" -> Cryptography.results();
            case "floats" -> Diggers.hashes(TICKS);
            default ->
                probe.startsWith("time ")
                        ? time(new Movers(probe.substring("time ".length())))
                        : hashes(new Movers(probe));
        };
    }

    private static List<String> hashes(Movers movers) {
        List<String> hashes = new ArrayList<>();
        for (int tick = 0; tick < TICKS; tick++) {
            hashes.add(Long.toHexString(movers.tick().hash()));
        }
        return hashes;
    }

    private static List<String> time(Movers movers) {
        long startNs = System.nanoTime();
        for (int tick = 0; tick < TICKS; tick++) {
            movers.tick();
        }
        return List.of(Long.toString((System.nanoTime() - startNs) / TICKS / Movers.COUNT));
    }

    @JSBody(params = "text", script = "window.answer = text;")
    private static native void answer(String text);
}
