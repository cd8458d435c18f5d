package dev.sidestep.netcode.internal.stored.state;

import dev.sidestep.ecs.internal.Names;
import dev.sidestep.ecs.internal.schema.Declaration;
import dev.sidestep.ecs.internal.schema.FieldSpec;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;

/**
 * Where one of the game's lanes finds its value in a file. Lanes count from the start of the state or of an event's payload.
 *
 * @param translation gives a recorded value today's meaning, which may lie outside today's range
 */
public record LaneMapping(int recordedLane, int lane, FieldSpec field, IntUnaryOperator translation) {
    private static final int LOST_CONSTANT = -1;

    /** The lanes of one of the game's declarations that a recorded one has values for. Fields match by name and kind. */
    static List<LaneMapping> between(Declaration recorded, int firstRecordedLane, Declaration own, int firstLane) {
        record Source(FieldSpec field, int lane) {}
        Map<String, Source> sources = new HashMap<>();
        int recordedLane = firstRecordedLane;
        for (FieldSpec field : recorded.fields()) {
            sources.put(key(field), new Source(field, recordedLane));
            recordedLane += field.laneCount();
        }

        List<LaneMapping> mappings = new ArrayList<>();
        int lane = firstLane;
        for (FieldSpec field : own.fields()) {
            Source source = sources.get(key(field));
            for (int half = 0; source != null && half < field.laneCount(); half++) {
                mappings.add(new LaneMapping(source.lane + half, lane + half, field, translation(source.field, field)));
            }
            if (source == null && continuesAText(field, lane, mappings)) {
                // The text has grown. What its initial value has here must not be added to the recorded one.
                mappings.add(new LaneMapping(firstRecordedLane, lane, field, unused -> 0));
            }
            lane += field.laneCount();
        }
        return mappings;
    }

    static String key(FieldSpec field) {
        return field.name() + " " + field.kind();
    }

    private static boolean continuesAText(FieldSpec field, int lane, List<LaneMapping> earlier) {
        return field.kind() == FieldSpec.Kind.TEXT
                && Names.indexIn(field.name()) > 0
                && !earlier.isEmpty()
                && earlier.get(earlier.size() - 1).lane == lane - 1;
    }

    private static IntUnaryOperator translation(FieldSpec recorded, FieldSpec own) {
        List<String> names = recorded.constants();
        if (names.equals(own.constants())) {
            return IntUnaryOperator.identity();
        }
        return ordinal ->
                ordinal >= 0 && ordinal < names.size() ? own.constants().indexOf(names.get(ordinal)) : LOST_CONSTANT;
    }

    public int translate(int recordedValue) {
        return translation.applyAsInt(recordedValue);
    }

    /** A recorded value as the field can hold it today. */
    public int fit(int recordedValue) {
        int value = translate(recordedValue);
        return field.kind() == FieldSpec.Kind.ENUM && !field.allows(value) ? field.initial() : field.clamp(value);
    }
}
