package dev.sidestep.ecs.internal.schema;

import com.artemis.Component;
import dev.sidestep.ecs.internal.Names;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A game's declarations laid out as lanes. Components and events are sorted by name, so the layout does not depend on
 * the order of registration. Those with arrays come last, the widest at the end, so that a loop over the lanes of an entity
 * without them stops early. A set of components is a mask, with one bit for each. Immutable.
 */
public final class Schema {
    public static final int MAX_COMPONENTS = Long.SIZE;
    public static final int MAX_LANES = 4096;
    public static final int MAX_ARRAY_LENGTH = 2048;
    public static final int MAX_EVENT_TYPES = 256;
    public static final int MAX_EVENT_LANES = 32;
    public static final int MIN_TICK_RATE_HZ = 20;
    public static final int MAX_TICK_RATE_HZ = 128;
    public static final int NO_LANE = -1;

    private final List<Class<? extends Component>> types = new ArrayList<>();
    private final List<Declaration> components = new ArrayList<>();
    private final IdentityHashMap<Class<?>, Integer> componentOfType = new IdentityHashMap<>();
    private final List<Declaration> events;
    private final int[] firstLanes;
    private final FieldSpec[] laneFields;
    private final int[] laneComponents;
    private final int[] inputLanes;
    private final long inputComponents;
    private final int[] positionLanes;
    private final int[] predictionLanes;
    private final int xLane;
    private final int yLane;
    private final AttachmentLanes attachment;
    private final TeamLanes team;
    private final long matchMask;
    private final Map<String, Long> fingerprints;

    // An open-addressed table from field to lane: systems look fields up in their inner loops.
    private final @Nullable FieldSpec[] tableFields;
    private final int[] tableLanes;

    /** @param placement the x, y and perhaps z fields that say where an entity is, or nothing
     * @param matchWide the components of the match, or null if the game has none
     */
    public Schema(
            Map<Class<? extends Component>, Declaration> declared,
            List<Declaration> events,
            List<FieldSpec> placement,
            List<FieldSpec> predictionFlags,
            Map<String, Long> fingerprints,
            @Nullable Collection<? extends Class<?>> matchWide) {
        this.fingerprints = Collections.unmodifiableMap(new TreeMap<>(fingerprints));
        register(Identity.class, Identity.DECLARATION);
        declared.entrySet().stream()
                .sorted(Map.Entry.comparingByValue(
                        Comparator.comparingInt(Declaration::elementCount).thenComparing(Declaration::name)))
                .forEach(entry -> register(entry.getKey(), entry.getValue()));
        this.events =
                events.stream().sorted(Comparator.comparing(Declaration::name)).toList();
        int laneCount = components.stream().mapToInt(Declaration::laneCount).sum();
        checkLimit("components", components.size() - 1, MAX_COMPONENTS - 1);
        checkLimit("32-bit fields", laneCount, MAX_LANES);
        checkLimit("event types", events.size(), MAX_EVENT_TYPES);
        Names.checkDistinct(
                "components", components.stream().map(Declaration::name).toList());
        Names.checkDistinct("events", events.stream().map(Declaration::name).toList());

        firstLanes = new int[components.size() + 1];
        laneFields = new FieldSpec[laneCount];
        laneComponents = new int[laneCount];
        tableFields = new FieldSpec[Integer.highestOneBit(laneCount) * 8];
        tableLanes = new int[tableFields.length];
        layOut();
        inputLanes = lanesWhere(FieldSpec::isInput);
        inputComponents = componentsOf(inputLanes);
        predictionLanes = predictionFlags.stream().mapToInt(this::lane).toArray();
        positionLanes = placement.stream().mapToInt(this::lane).toArray();
        xLane = placement.isEmpty() ? NO_LANE : positionLanes[0];
        yLane = placement.isEmpty() ? NO_LANE : positionLanes[1];
        attachment = new AttachmentLanes(this);
        team = new TeamLanes(this);
        matchMask = matchWide == null
                ? 0
                : matchWide.stream()
                        .mapToLong(type -> 1L << component(type))
                        .reduce(Identity.MASK, (some, more) -> some | more);
    }

    private void register(Class<? extends Component> type, Declaration declaration) {
        componentOfType.put(type, types.size());
        types.add(type);
        components.add(declaration);
    }

    private static void checkLimit(String what, int count, int limit) {
        if (count > limit) {
            throw new IllegalArgumentException("a game has at most " + limit + " " + what + ", not " + count);
        }
    }

    private void layOut() {
        int lane = 0;
        for (int component = 0; component < components.size(); component++) {
            for (FieldSpec field : components.get(component).fields()) {
                int place = probe(field);
                if (tableFields[place] != null) {
                    throw new IllegalArgumentException(laneName(tableLanes[place]) + " is also declared in "
                            + components.get(component).name() + ": a field belongs to one component");
                }
                tableFields[place] = field;
                tableLanes[place] = lane;
                for (int half = 0; half < field.laneCount(); half++) {
                    laneFields[lane] = field;
                    laneComponents[lane++] = component;
                }
            }
            firstLanes[component + 1] = lane;
        }
    }

    @SuppressWarnings("ReferenceEquality") // Equal fields of two components are different fields.
    private int probe(FieldSpec field) {
        int mask = tableFields.length - 1;
        int place = System.identityHashCode(field) & mask;
        while (tableFields[place] != field && tableFields[place] != null) {
            place = (place + 1) & mask;
        }
        return place;
    }

    /** The lane of a field. A 64-bit field has its low half there and its high half in the next. */
    public int lane(FieldSpec field) {
        int place = probe(field);
        if (tableFields[place] == null) {
            throw new IllegalArgumentException("the field " + field.name()
                    + " belongs to no component of this game: register its class with Game.Builder.components."
                    + " If that is done, make the field a static constant of that class, with a name of its own");
        }
        return tableLanes[place];
    }

    boolean has(FieldSpec field) {
        return tableFields[probe(field)] != null;
    }

    /** While any of these is not 0, every client predicts the entity. The array must not be changed. */
    public int[] predictionLanes() {
        return predictionLanes;
    }

    public int laneCount() {
        return laneFields.length;
    }

    /** One more than the last lane that an entity with these components has. */
    public int laneLimit(long mask) {
        return firstLanes[Long.SIZE - Long.numberOfLeadingZeros(mask)];
    }

    long componentsOf(int[] lanes) {
        return Arrays.stream(lanes)
                .mapToLong(lane -> 1L << laneComponents[lane])
                .reduce(0, (some, more) -> some | more);
    }

    public FieldSpec field(int lane) {
        return laneFields[lane];
    }

    public int componentOf(int lane) {
        return laneComponents[lane];
    }

    /** Whether an entity with these components has the lane. */
    public boolean hasLane(long mask, int lane) {
        return (mask >>> laneComponents[lane] & 1) != 0;
    }

    public String laneName(int lane) {
        return components.get(laneComponents[lane]).name() + "." + laneFields[lane].name();
    }

    /** The error for a value that the lane's field does not allow. */
    public IllegalArgumentException outOfRange(int lane, int value) {
        return laneFields[lane].outOfRange(components.get(laneComponents[lane]).name(), value);
    }

    public int[] lanesWhere(Predicate<FieldSpec> test) {
        return IntStream.range(0, laneCount())
                .filter(lane -> test.test(laneFields[lane]))
                .toArray();
    }

    /** How many values make a command: one tick's input for one entity. */
    public int inputCount() {
        return inputLanes.length;
    }

    /** The lane that the value at {@code index} of a command goes to. */
    public int inputLane(int index) {
        return inputLanes[index];
    }

    public FieldSpec inputField(int index) {
        return laneFields[inputLanes[index]];
    }

    /** Whether an entity with these components takes any input. */
    public boolean hasInput(long mask) {
        return (mask & inputComponents) != 0;
    }

    /** How many coordinates a position has: 0, 2 or 3. */
    public int dimensions() {
        return positionLanes.length;
    }

    public int positionLane(int axis) {
        return positionLanes[axis];
    }

    public int xLane() {
        return xLane;
    }

    /** Whether an entity with these components has a position. */
    public boolean isPlaced(long mask) {
        return xLane != NO_LANE && hasLane(mask, xLane) && hasLane(mask, yLane);
    }

    /** A row's coordinate in fixed point, whether the game holds it so or as a float. */
    public int place(LaneReader lanes, int axis, int row) {
        return laneFields[positionLanes[axis]].toFixed(lanes.get(positionLanes[axis], row));
    }

    /** The components that the match starts with, or 0 if the game has none. */
    public long matchMask() {
        return matchMask;
    }

    public boolean isMatch(long id) {
        return id == EntityIds.MATCH && matchMask != 0;
    }

    public TeamLanes team() {
        return team;
    }

    public AttachmentLanes attachment() {
        return attachment;
    }

    /** The axis of which a lane is the position, or -1. */
    public int axisOf(int lane) {
        int axis = positionLanes.length - 1;
        while (axis >= 0 && positionLanes[axis] != lane) {
            axis--;
        }
        return axis;
    }

    /** Whether a lane of an entity with these components follows from its parent's, and so is no state of its own. */
    public boolean followsParent(long mask, int lane) {
        return attachment.isIn(mask) && axisOf(lane) >= 0;
    }

    /** By name, the hashes of what else peers must agree on. */
    public Map<String, Long> fingerprints() {
        return fingerprints;
    }

    public List<Declaration> components() {
        return components;
    }

    public Class<? extends Component> type(int component) {
        return types.get(component);
    }

    public int component(Class<?> type) {
        Integer component = componentOfType.get(type);
        if (component == null) {
            throw new IllegalArgumentException(type.getSimpleName()
                    + " is not a component of this game: register it with Game.Builder.components");
        }
        return component;
    }

    /** A component's lanes run from its first up to the first of the next component. */
    public int firstLane(int component) {
        return firstLanes[component];
    }

    public List<Declaration> events() {
        return events;
    }

    @SuppressWarnings("ReferenceEquality") // A deep comparison would cost more than emitting the event.
    public int event(Declaration type) {
        for (int i = 0; i < events.size(); i++) {
            if (events.get(i) == type) {
                return i;
            }
        }
        throw new IllegalArgumentException(
                type.name() + " is not an event of this game: register it with Game.Builder.events");
    }
}
