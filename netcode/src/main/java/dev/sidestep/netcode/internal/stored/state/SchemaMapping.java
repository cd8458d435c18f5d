package dev.sidestep.netcode.internal.stored.state;

import dev.sidestep.ecs.internal.schema.Declaration;
import dev.sidestep.ecs.internal.schema.Identity;
import dev.sidestep.ecs.internal.schema.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Maps a recording's declarations to the current game's. They match by name. */
public final class SchemaMapping {
    public static final int NONE = -1;

    /** For each recorded component and event type, the game's own number or {@link #NONE}. */
    public final int[] components;

    public final int[] events;

    /** The lanes of the game's state that the file has values for. */
    public final LaneMapping[] lanes;

    /** The same for the payload of each recorded event type. */
    public final LaneMapping[][] payloads;

    /** The names of recorded declarations that the game no longer has. */
    public final List<String> missing = new ArrayList<>();

    private final long knownComponents;

    public SchemaMapping(Header header, Schema schema) {
        components = match(header.components(), schema.components());
        events = match(header.events(), schema.events());
        List<LaneMapping> state = new ArrayList<>();
        int recordedLane = 0;
        for (int i = 0; i < components.length; i++) {
            Declaration recorded = header.components().get(i);
            if (components[i] != NONE) {
                Declaration own = schema.components().get(components[i]);
                state.addAll(map(recorded, recordedLane, own, schema.firstLane(components[i])));
            }
            recordedLane += recorded.laneCount();
        }
        lanes = state.toArray(LaneMapping[]::new);
        payloads = new LaneMapping[events.length][0];
        for (int i = 0; i < events.length; i++) {
            if (events[i] != NONE) {
                payloads[i] = map(header.events().get(i), 0, schema.events().get(events[i]), 0)
                        .toArray(LaneMapping[]::new);
            }
        }
        knownComponents = translate(-1);
    }

    /** The components that an entity should have: the recorded ones, and those it has that the recording cannot know. */
    public long mask(long recordedMask, long presentMask) {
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

    private List<LaneMapping> map(Declaration recorded, int firstRecordedLane, Declaration own, int firstLane) {
        Set<String> known = own.fields().stream().map(LaneMapping::key).collect(Collectors.toSet());
        recorded.fields().stream()
                .filter(field -> !known.contains(LaneMapping.key(field)))
                .forEach(field -> missing.add(recorded.name() + "." + field.name()));
        return LaneMapping.between(recorded, firstRecordedLane, own, firstLane);
    }
}
