package dev.sidestep.embedding.guest;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.stream.Stream;
import net.openhft.chronicle.core.io.BackgroundResourceReleaser;
import net.openhft.chronicle.core.shutdown.PriorityHook;

/**
 * A program that embeds Sidestep, plays {@link Matches}, and writes down what that did to its JVM, one fact a line. It
 * prints nothing, and returns from {@code main} without calling {@code exit}.
 */
public final class Host {
    public static final String RECORDING = "match.sidestep";
    /** An option that needs {@code java.lang} to be opened. */
    public static final String COUNT_HOOKS = "count-hooks";

    public static final String CLEAR_HOOK = "clear-hook";
    public static final String USE_CHRONICLE_LATER = "use-chronicle-later";

    private final List<String> facts = new ArrayList<>();

    private Host() {}

    /** Takes the file for the facts, and then any of the options. */
    public static void main(String[] args) throws IOException, InterruptedException, ReflectiveOperationException {
        Host host = new Host();
        host.watchMatches(List.of(args));
        Files.write(Path.of(args[0]), host.facts);
    }

    private void watchMatches(List<String> options) throws InterruptedException, ReflectiveOperationException {
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        Map<Object, Object> properties = new HashMap<>(System.getProperties());
        Set<Thread> before = Thread.getAllStackTraces().keySet();
        long startedBefore = threads.getTotalStartedThreadCount();

        Matches.play(Path.of(RECORDING), () -> noteThreads("running", before));

        facts.add("started " + (threads.getTotalStartedThreadCount() - startedBefore) + " threads");
        noteThreads("left", before);
        Stream.concat(properties.keySet().stream(), System.getProperties().keySet().stream())
                .distinct()
                .filter(key -> !Objects.equals(
                        properties.get(key), System.getProperties().get(key)))
                .forEach(key ->
                        facts.add("set " + key + "=" + System.getProperties().get(key)));
        if (options.contains(CLEAR_HOOK)) {
            PriorityHook.clear();
        }
        if (options.contains(COUNT_HOOKS)) {
            Field hooks = Class.forName("java.lang.ApplicationShutdownHooks").getDeclaredField("hooks");
            hooks.setAccessible(true);
            facts.add("added " + ((Map<?, ?>) hooks.get(null)).size() + " shutdown hooks");
        }
        if (options.contains(USE_CHRONICLE_LATER)) {
            BlockingQueue<Thread> releasers = new ArrayBlockingQueue<>(1);
            BackgroundResourceReleaser.run(() -> releasers.add(Thread.currentThread()));
            facts.add("released on " + releasers.take().getName());
        }
    }

    private void noteThreads(String state, Set<Thread> before) {
        Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> !before.contains(thread))
                .forEach(thread -> facts.add(state + (thread.isDaemon() ? " daemon " : " ") + thread.getName()));
    }
}
