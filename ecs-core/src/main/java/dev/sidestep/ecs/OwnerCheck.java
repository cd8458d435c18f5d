package dev.sidestep.ecs;

import dev.sidestep.ecs.internal.engine.Attachments;
import dev.sidestep.ecs.internal.engine.Difference;
import dev.sidestep.ecs.internal.engine.Engine;
import dev.sidestep.ecs.internal.engine.SystemFailure;
import dev.sidestep.ecs.internal.event.EventLog;
import dev.sidestep.ecs.internal.schema.Audience;
import dev.sidestep.ecs.internal.schema.FieldSpec;
import dev.sidestep.ecs.internal.schema.Schema;
import dev.sidestep.ecs.internal.storage.RowList;
import dev.sidestep.ecs.internal.storage.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The part of a {@link RollbackCheck} that predicts a tick for one player twice: knowing everything, and with the initial
 * value in each field that this player's client is not sent while it only draws the others, and without other teams' secret
 * entities. Both runs move only what that client always predicts, so nothing else can make them differ.
 */
final class OwnerCheck {
    /** Each player costs a pass over the whole world, so in a crowd they take turns. */
    private static final int PLAYERS_PER_TICK = 8;

    private record Row(long mask, List<Integer> values) {
        int[] lanes() {
            return values.stream().mapToInt(Integer::intValue).toArray();
        }
    }

    /** What the player can tell of its own entities once a system has run. */
    private record Outcome(String system, Map<Long, Row> rows, List<String> events) {}

    private final Simulation simulation;
    private final Engine engine;
    private final Schema schema;
    private final Table table;
    private final Attachments attachments;
    private final long excusedComponents;

    /** The lanes that some client is not sent. That of {@link Team#SECRET} stands for the entities which it hides. */
    private final int[] secretLanes;

    private final Row absent;

    private long player;

    private int turn;
    private @Nullable String finding;

    OwnerCheck(Game game, long excusedComponents) {
        simulation = Simulation.create(game);
        engine = simulation.engine;
        schema = game.schema;
        table = engine.table();
        attachments = engine.attachments();
        this.excusedComponents = excusedComponents;
        secretLanes = IntStream.range(0, schema.laneCount())
                .filter(lane -> schema.field(lane).audience() != Audience.EVERYONE || lane == schema.team().isSecret)
                .filter(lane -> !schema.hasLane(excusedComponents, lane))
                .toArray();
        absent = new Row(
                0, IntStream.range(0, schema.laneCount()).mapToObj(lane -> 0).toList());
    }

    /** Checks the tick that follows a state. */
    void check(SavedState before) {
        if (secretLanes.length == 0 || finding != null) {
            return;
        }
        long[] players = playersIn(before);
        for (int i = 0; i < Math.min(players.length, PLAYERS_PER_TICK); i++) {
            player = players[Math.floorMod(turn++, players.length)];
            List<Outcome> informed = predict(before);
            String difference = differenceWithout(before, informed, secretLanes);
            if (difference != null) {
                finding = "Predicting tick " + (before.tick() + 1) + " for the owner of entity "
                        + Simulation.describe(player) + ", " + difference + ". That depends on "
                        + culprit(before, informed)
                        + ", which this client is not sent. Send it, or if a correction is meant, name its component in serverDecides.";
                return;
            }
        }
    }

    /**
     * Throws the first finding. That waits until the end, because state outside the columns also makes two predictions
     * differ, and a {@link ReplayCheck} may take a few ticks to name that true cause.
     */
    void report() {
        if (finding != null) {
            throw new AssertionError(finding);
        }
    }

    /** A vehicle that is being driven has inputs too, but they are its driver's. */
    private long[] playersIn(SavedState state) {
        simulation.restore(state);
        int[] inputLanes = schema.lanesWhere(FieldSpec::isInput);
        Set<Long> driven = ClientKnowledge.livingRows(engine)
                .filter(attachments::drives)
                .mapToObj(attachments::parentOf)
                .collect(Collectors.toSet());
        return ClientKnowledge.livingRows(engine)
                .filter(row -> Arrays.stream(inputLanes).anyMatch(lane -> schema.hasLane(table.mask(row), lane)))
                .mapToLong(table::id)
                .filter(entity -> !driven.contains(entity))
                .toArray();
    }

    private String culprit(SavedState before, List<Outcome> informed) {
        for (int lane : secretLanes) {
            if (differenceWithout(before, informed, lane) != null) {
                return nameOf(lane);
            }
        }
        return "one of "
                + Arrays.stream(secretLanes).mapToObj(this::nameOf).distinct().toList();
    }

    private String nameOf(int lane) {
        return lane == schema.team().isSecret ? "another team's secret entity" : schema.laneName(lane);
    }

    private @Nullable String differenceWithout(SavedState before, List<Outcome> informed, int... lanes) {
        List<Outcome> uninformed;
        try {
            uninformed = predict(before, lanes);
        } catch (SystemFailure failure) {
            return failure.getMessage();
        }
        int last = informed.size() - 1;
        if (last < 0 || informed.get(last).equals(uninformed.get(last))) {
            return null;
        }
        int first = 0;
        while (informed.get(first).equals(uninformed.get(first))) {
            first++;
        }
        return "after " + informed.get(first).system + ", " + describe(informed.get(first), uninformed.get(first));
    }

    private String describe(Outcome expected, Outcome actual) {
        TreeSet<Long> entities = new TreeSet<>(expected.rows.keySet());
        entities.addAll(actual.rows.keySet());
        for (long entity : entities) {
            Row wanted = expected.rows.getOrDefault(entity, absent);
            Row found = actual.rows.getOrDefault(entity, absent);
            Difference difference =
                    Difference.between(schema, entity, wanted.mask, wanted.lanes(), found.mask, found.lanes());
            if (difference != null) {
                return difference.toString();
            }
        }
        return "the events are " + actual.events + " instead of " + expected.events;
    }

    private List<Outcome> predict(SavedState before, int... withheldLanes) {
        simulation.restore(before);
        ClientKnowledge client = new ClientKnowledge(engine, player);
        client.withhold(withheldLanes);
        if (Arrays.stream(withheldLanes).anyMatch(lane -> lane == schema.team().isSecret)) {
            client.removeSecrets(excusedComponents);
        }
        RowList predicted = new RowList(table);
        ClientKnowledge.livingRows(engine).filter(client::predicts).forEach(predicted::insert);
        List<Outcome> outcomes = new ArrayList<>();
        engine.observePasses(system -> outcomes.add(new Outcome(system, ownRows(client), ownEvents(client))));
        engine.stepPredicted(predicted);
        return outcomes;
    }

    private Map<Long, Row> ownRows(ClientKnowledge client) {
        Map<Long, Row> rows = new TreeMap<>();
        for (int row = 0; row < table.rowLimit(); row++) {
            if (table.isAlive(row) && client.owns(table.id(row))) {
                List<Integer> values = new ArrayList<>();
                for (int lane = 0; lane < schema.laneCount(); lane++) {
                    boolean isKnown = schema.hasLane(table.mask(row), lane) && isSentToOwner(lane);
                    values.add(isKnown ? table.column(lane)[row] : 0);
                }
                rows.put(table.id(row), new Row(table.mask(row), values));
            }
        }
        return rows;
    }

    private List<String> ownEvents(ClientKnowledge client) {
        EventLog log = engine.pendingEvents();
        return IntStream.range(0, log.size())
                .filter(i ->
                        client.owns(log.source(i)) && log.type(i).audience().includes(Audience.OWNER))
                .mapToObj(log::describe)
                .toList();
    }

    private boolean isSentToOwner(int lane) {
        return schema.field(lane).audience().includes(Audience.OWNER);
    }
}
