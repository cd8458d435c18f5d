package dev.sidestep.netcode.internal.codec;

import dev.sidestep.ecs.internal.schema.Audience;
import dev.sidestep.ecs.internal.schema.FieldSpec;
import dev.sidestep.ecs.internal.schema.Identity;
import dev.sidestep.ecs.internal.schema.Schema;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The layout of a <em>sample</em>: what one audience of clients is told of an entity with given components in one snapshot.
 * A sample is the teleport count, then the other lanes that the audience may see. For those who simulate, the inputs of
 * the ticks since the previous snapshot follow, newest first.
 */
public final class SampleLayout {
    public static final int TELEPORTS = 0;
    public static final int ABSENT = -1;

    public final long mask;
    public final Audience audience;

    /** The lane of each value. */
    public final int[] lanes;

    /** How many values are of the snapshot's own tick. */
    public final int stateWidth;

    /** How many input values each earlier tick has. */
    public final int inputWidth;

    public final int earlierTicks;

    final FieldSpec[] fields;

    /** Low bits that are zero in every sample, and so are not sent. */
    final int[] shifts;

    private final int[] lowest;
    private final int[] highest;
    private final int[] boundedIndexes;
    private final int[] indexOfLane;

    SampleLayout(Schema schema, long mask, Audience audience, int earlierTicks) {
        this.mask = mask;
        this.audience = audience;
        this.earlierTicks = audience == Audience.SIMULATORS ? earlierTicks : 0;
        int[] state = IntStream.concat(
                        IntStream.of(Identity.TELEPORTS_LANE),
                        Arrays.stream(schema.lanesWhere(
                                        field -> field.audience().includes(audience)))
                                .filter(lane -> lane != Identity.TELEPORTS_LANE && schema.hasLane(mask, lane)))
                .toArray();
        int[] inputs = Arrays.stream(state)
                .filter(lane -> schema.field(lane).isInput())
                .toArray();
        stateWidth = state.length;
        inputWidth = inputs.length;
        lanes = Arrays.copyOf(state, stateWidth + this.earlierTicks * inputWidth);
        for (int i = stateWidth; i < lanes.length; i++) {
            lanes[i] = inputs[(i - stateWidth) % inputWidth];
        }
        fields = Arrays.stream(lanes).mapToObj(schema::field).toArray(FieldSpec[]::new);
        shifts = Arrays.stream(fields)
                .mapToInt(field -> isQuantised() ? field.droppedBits() : 0)
                .toArray();
        lowest = Arrays.stream(fields)
                .mapToInt(field -> isQuantised() ? field.quantise(field.min()) : field.min())
                .toArray();
        highest = Arrays.stream(fields)
                .mapToInt(field ->
                        isQuantised() && field.max() != Integer.MAX_VALUE ? field.quantise(field.max()) : field.max())
                .toArray();
        boundedIndexes =
                IntStream.range(0, lanes.length).filter(this::isBounded).toArray();
        indexOfLane = new int[schema.laneCount()];
        Arrays.fill(indexOfLane, ABSENT);
        for (int i = 0; i < stateWidth; i++) {
            indexOfLane[lanes[i]] = i;
        }
    }

    public int width() {
        return lanes.length;
    }

    public boolean isQuantised() {
        return audience == Audience.EVERYONE;
    }

    public FieldSpec field(int index) {
        return fields[index];
    }

    /** Where a lane is in a sample, or {@link #ABSENT}. */
    public int indexOf(int lane) {
        return indexOfLane[lane];
    }

    public boolean isSameAs(SampleLayout other) {
        return this == other || (mask == other.mask && audience == other.audience);
    }

    /** Whether an honest server could have sent this sample. */
    public boolean allows(int[] values, int offset) {
        return allows(values, offset, boundedIndexes, boundedIndexes.length);
    }

    boolean isBounded(int index) {
        return lowest[index] > Integer.MIN_VALUE || highest[index] < Integer.MAX_VALUE;
    }

    /** Whether the values at the first {@code count} of these indexes are in their ranges. */
    boolean allows(int[] values, int offset, int[] indexes, int count) {
        long outside = 0;
        for (int each = 0; each < count; each++) {
            int i = indexes[each];
            long value = values[offset + i];
            outside |= (value - lowest[i]) | (highest[i] - value);
        }
        return outside >= 0;
    }
}
