package dev.sidestep.ecs;

import dev.sidestep.ecs.internal.Hash;
import dev.sidestep.ecs.internal.engine.Difference;
import dev.sidestep.ecs.internal.engine.Engine;
import dev.sidestep.ecs.internal.event.EventLog;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The part of a {@link RollbackCheck} that replays the latest ticks in a second simulation. */
final class ReplayCheck {
    private static final int ROLLBACK_TICKS = 6;

    /** The digests are of the state and the events after each system, and show which was the first to stray. */
    private record Tick(SavedState before, SavedState after, List<String> events, List<Long> digests) {}

    private final Simulation straight;
    private final Simulation replayed;
    private final Deque<Tick> recent = new ArrayDeque<>();
    private final List<Long> straightDigests = new ArrayList<>();
    private final List<Long> replayedDigests = new ArrayList<>();
    private final List<String> systems = new ArrayList<>();

    ReplayCheck(Simulation straight) {
        this.straight = straight;
        replayed = Simulation.create(straight.game);
        replayed.engine.observePasses(system -> {
            systems.add(system);
            replayedDigests.add(digest(replayed.engine));
        });
    }

    /** Called after each system of the straight run. */
    void passed() {
        straightDigests.add(digest(straight.engine));
    }

    /** Called after each tick of the straight run. */
    void check(SavedState before) {
        recent.addLast(new Tick(
                before, straight.save(), describe(straight.engine.tickEvents()), List.copyOf(straightDigests)));
        straightDigests.clear();
        if (recent.size() > ROLLBACK_TICKS) {
            recent.removeFirst();
        }
        recent.forEach(this::replay);
    }

    private void replay(Tick expected) {
        systems.clear();
        replayedDigests.clear();
        replayed.restore(expected.before);
        replayed.step();
        String difference = differenceFrom(expected);
        if (difference != null) {
            throw new AssertionError(
                    "Replaying tick " + replayed.tick() + ", " + difference + ". " + firstToStray(expected)
                            + " remembers something outside its components, or reads a clock or unseeded randomness.");
        }
    }

    private @Nullable String differenceFrom(Tick expected) {
        Difference difference = Difference.between(expected.after.copy, replayed.engine);
        if (difference != null) {
            return difference.toString();
        }
        List<String> events = describe(replayed.engine.tickEvents());
        return events.equals(expected.events) ? null : "the events are " + events + " instead of " + expected.events;
    }

    private String firstToStray(Tick expected) {
        for (int i = 0; i < systems.size(); i++) {
            if (!replayedDigests.get(i).equals(expected.digests.get(i))) {
                return systems.get(i);
            }
        }
        return "A system";
    }

    private static long digest(Engine engine) {
        return Hash.mix(engine.hash(), describe(engine.pendingEvents()).hashCode());
    }

    private static List<String> describe(EventLog log) {
        return IntStream.range(0, log.size()).mapToObj(log::describe).toList();
    }
}
