package dev.sidestep.ecs;

import dev.sidestep.ecs.internal.Difference;
import dev.sidestep.ecs.internal.EntityIds;
import dev.sidestep.ecs.internal.EventLog;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * A test helper that finds state which a system keeps outside its components. It plays a game straight through, while a
 * second simulation rolls back after every tick and replays; the two must agree on every field and event.
 */
public final class RollbackCheck {
    private static final int ROLLBACK_TICKS = 6;

    private record StraightTick(SavedState before, SavedState after, List<String> events) {}

    private RollbackCheck() {}

    /**
     * Runs the check.
     *
     * @param script called once before each tick of the straight run, to spawn entities and set their inputs
     * @throws AssertionError naming the first tick and field that differ, with both values
     */
    public static void verify(Game game, int ticks, Consumer<Simulation> script) {
        Simulation straight = Simulation.create(game);
        Simulation rolledBack = Simulation.create(game);
        Deque<StraightTick> recent = new ArrayDeque<>();
        for (int i = 0; i < ticks; i++) {
            script.accept(straight);
            // What the script emitted is not the systems' doing, and no replay would repeat it.
            straight.engine.pendingEvents().clear();
            SavedState before = straight.save();
            straight.step();
            recent.addLast(new StraightTick(before, straight.save(), describeEvents(straight)));
            if (recent.size() > ROLLBACK_TICKS) {
                recent.removeFirst();
            }
            recent.forEach(tick -> replay(rolledBack, tick));
        }
    }

    private static void replay(Simulation simulation, StraightTick expected) {
        simulation.restore(expected.before());
        simulation.step();
        Difference difference = Difference.between(expected.after().copy, simulation.engine);
        if (difference != null) {
            throw failure(simulation, difference.toString());
        }
        List<String> events = describeEvents(simulation);
        if (!events.equals(expected.events())) {
            throw failure(simulation, "the events are " + events + " instead of " + expected.events());
        }
    }

    private static AssertionError failure(Simulation simulation, String what) {
        return new AssertionError("Replaying tick " + simulation.tick() + ", " + what
                + ". A system remembers something outside its components, or reads a clock or unseeded randomness.");
    }

    private static List<String> describeEvents(Simulation simulation) {
        EventLog log = simulation.engine.tickEvents();
        List<String> events = new ArrayList<>();
        for (int i = 0; i < log.size(); i++) {
            int index = i;
            List<Integer> payload = IntStream.range(0, log.payloadLength(index))
                    .mapToObj(offset -> log.payload(index, offset))
                    .toList();
            events.add(log.type(index).name() + payload + " of entity " + EntityIds.describe(log.source(index)));
        }
        return events;
    }
}
