package dev.sidestep.netcode.internal.codec;

import dev.sidestep.ecs.internal.schema.Audience;
import dev.sidestep.ecs.internal.schema.FieldSpec;
import dev.sidestep.ecs.internal.schema.Identity;
import dev.sidestep.ecs.internal.schema.Schema;
import dev.sidestep.netcode.internal.wire.BitReader;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The layout of a <em>sample</em>: what one audience of clients is told of an entity with given components in one snapshot.
 * A sample is the teleport count, then the other lanes that the audience may see, with those of texts and arrays first. These
 * seldom change, and there they can be passed over in one step. For those who simulate, the inputs of
 * the ticks since the previous snapshot follow, newest first.
 */
public final class SampleLayout {
    public static final int TELEPORTS = 0;
    public static final int ABSENT = -1;

    /**
     * What a decoder needs to know of one value of a sample.
     *
     * @param shift how many low bits are zero in every sample, and so are not sent
     */
    record ValueFormat(int lane, int shift, int lowest, int highest) {
        /** Returns a value that was read, and fails the input if no honest server could have sent it. */
        int checked(int value, BitReader in) {
            if (value < lowest || value > highest) {
                in.fail();
            }
            return value;
        }
    }

    public final long mask;
    public final Audience audience;

    /** The lane of each value. */
    public final int[] lanes;

    /** How many values are of the snapshot's own tick. */
    public final int stateWidth;

    /** The index after the last element of a text or an array. Those that blend, or are inputs, count as single fields. */
    final int elementsEnd;

    /** How many input values each earlier tick has. */
    public final int inputWidth;

    public final int earlierTicks;

    private final FieldSpec[] fields;
    final ValueFormat[] formats;

    /** The sample that a whole one is written against. */
    final int[] initial;

    private final int[] indexOfLane;

    SampleLayout(Schema schema, long mask, Audience audience, int earlierTicks) {
        this.mask = mask;
        this.audience = audience;
        this.earlierTicks = audience.simulatesWithoutOwning() ? earlierTicks : 0;
        int[] sent = Arrays.stream(schema.lanesWhere(field -> field.audience().includes(audience)))
                .filter(lane -> lane != Identity.TELEPORTS_LANE
                        && schema.hasLane(mask, lane)
                        && !schema.followsParent(mask, lane))
                .toArray();
        int[] elements = Arrays.stream(sent)
                .filter(lane -> isPlainElement(schema.field(lane)))
                .toArray();
        int[] state = Stream.of(
                        IntStream.of(Identity.TELEPORTS_LANE),
                        Arrays.stream(elements),
                        Arrays.stream(sent).filter(lane -> !isPlainElement(schema.field(lane))))
                .flatMapToInt(part -> part)
                .toArray();
        elementsEnd = 1 + elements.length;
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
        formats = new ValueFormat[lanes.length];
        Arrays.setAll(formats, i -> formatOf(lanes[i], fields[i]));
        initial = Arrays.stream(fields)
                .mapToInt(field -> isQuantised() ? field.toSample(field.initial()) : field.initial())
                .toArray();
        indexOfLane = new int[schema.laneCount()];
        Arrays.fill(indexOfLane, ABSENT);
        for (int i = 0; i < stateWidth; i++) {
            indexOfLane[lanes[i]] = i;
        }
    }

    private static boolean isPlainElement(FieldSpec field) {
        return field.isElement() && !field.blends() && !field.isInput();
    }

    private ValueFormat formatOf(int lane, FieldSpec field) {
        if (!isQuantised()) {
            return new ValueFormat(lane, 0, field.min(), field.max());
        }
        int highest = field.max() == Integer.MAX_VALUE ? field.max() : field.toSample(field.max());
        return new ValueFormat(lane, field.sampleShift(), field.toSample(field.min()), highest);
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

    /** The raw value that stands at an index of a sample. */
    public int rawOf(int index, int sampled) {
        return isQuantised() ? fields[index].fromSample(sampled) : sampled;
    }

    /** The raw value that a client is told at an index for an exact one. */
    public int asSent(int index, int exact) {
        return isQuantised() ? fields[index].quantise(exact) : exact;
    }

    /** Where a lane is in a sample, or {@link #ABSENT}. */
    public int indexOf(int lane) {
        return indexOfLane[lane];
    }

    public boolean isSameAs(SampleLayout other) {
        return this == other || (mask == other.mask && audience == other.audience);
    }
}
