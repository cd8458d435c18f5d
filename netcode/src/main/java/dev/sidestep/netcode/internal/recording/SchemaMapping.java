package dev.sidestep.netcode.internal.recording;

import dev.sidestep.ecs.internal.schema.Declaration;
import dev.sidestep.ecs.internal.schema.FieldSpec;
import dev.sidestep.ecs.internal.schema.Identity;
import dev.sidestep.ecs.internal.schema.Schema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Maps a recording's declarations to the current game's. They match by name, and fields also by kind. */
final class SchemaMapping {
    static final int NONE = -1;

    /** For each recorded component, lane and event type, the game's own number or {@link #NONE}. */
    final int[] components;

    final int[] lanes;
    final int[] events;

    /** For each recorded event type and each lane of its payload, the offset in the game's own or {@link #NONE}. */
    final int[][] payloads;

    /** The names of recorded declarations that the game no longer has. */
    final List<String> missing = new ArrayList<>();

    private final long knownComponents;

    SchemaMapping(Header header, Schema schema) {
        components = match(header.components(), schema.components());
        events = match(header.events(), schema.events());
        lanes = IntStream.range(0, components.length)
                .flatMap(i -> Arrays.stream(offsets(header.components().get(i), schema.components(), components[i]))
                        .map(offset -> offset == NONE ? NONE : schema.firstLane(components[i]) + offset))
                .toArray();
        payloads = new int[events.length][];
        Arrays.setAll(payloads, i -> offsets(header.events().get(i), schema.events(), events[i]));
        knownComponents = translate(-1);
    }

    /** The components that an entity should have: the recorded ones, and those it has that the recording cannot know. */
    long mask(long recordedMask, long presentMask) {
        return translate(recordedMask) | (presentMask & ~knownComponents) | Identity.MASK;
    }

    private long translate(long recordedMask) {
        long mask = 0;
        for (int i = 0; i < components.length; i++) {
            if (components[i] != NONE) {
                mask |= (recordedMask >>> i & 1) << components[i];
            }
        }
        return mask;
    }

    private int[] match(List<Declaration> recorded, List<Declaration> own) {
        List<String> names = own.stream().map(Declaration::name).toList();
        recorded.stream()
                .map(Declaration::name)
                .filter(name -> !names.contains(name))
                .forEach(missing::add);
        return recorded.stream().map(Declaration::name).mapToInt(names::indexOf).toArray();
    }

    private int[] offsets(Declaration recorded, List<Declaration> own, int index) {
        int[] offsets = new int[recorded.laneCount()];
        int lane = 0;
        for (FieldSpec field : recorded.fields()) {
            int offset = index == NONE ? NONE : offsetOfMatch(field, own.get(index));
            if (offset == NONE) {
                missing.add(recorded.name() + "." + field.name());
            }
            for (int half = 0; half < field.laneCount(); half++) {
                offsets[lane++] = offset == NONE ? NONE : offset + half;
            }
        }
        return offsets;
    }

    private static int offsetOfMatch(FieldSpec field, Declaration own) {
        return own.fields().stream()
                .filter(other -> other.name().equals(field.name()) && other.kind() == field.kind())
                .mapToInt(own::offsetOf)
                .findFirst()
                .orElse(NONE);
    }

    /** The field that a lane of an event's payload belongs to. */
    static FieldSpec fieldAt(Declaration event, int offset) {
        int index = 0;
        for (int end = 0; (end += event.fields().get(index).laneCount()) <= offset; ) {
            index++;
        }
        return event.fields().get(index);
    }
}
