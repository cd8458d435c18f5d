package dev.sidestep.ecs.internal.schema;

import dev.sidestep.ecs.internal.Hash;
import dev.sidestep.ecs.internal.Names;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Everything a field declares. A lane holds a <em>raw</em> value. Blending works on its <em>number</em>, which is the same but
 * for a float, whose number is in fixed-point steps too. A <em>sample</em> is what those who only draw the entity are sent.
 *
 * @param droppedBits how many low bits are rounded away for those who only draw it, and from an input. For a float
 *     it is 0 to keep every bit, and otherwise those of a fixed-point number with {@link #FLOAT_FRACTION_BITS} below the point
 * @param blends whether a renderer gets values between two samples
 * @param constants the names of an enum's constants, in their order; empty for any other kind
 */
public record FieldSpec(
        String name,
        Kind kind,
        int min,
        int max,
        int initial,
        int droppedBits,
        Audience audience,
        boolean blends,
        Source source,
        List<String> constants) {

    public static final int FLOAT_FRACTION_BITS = 21;

    private static final double STEPS_PER_UNIT = 0x1p16;

    /** What the bits mean. */
    public enum Kind {
        INTEGER,
        FIXED,
        ANGLE,
        LONG,
        ENTITY,
        /** As {@link FloatBits}. */
        FLOAT,
        /** The ordinal of one of the constants. */
        ENUM,
        /** One character of a text, as {@link TextCodec} has it. */
        TEXT
    }

    /** What writes the field. */
    public enum Source {
        SYSTEMS,
        /** An input of which only the latest value counts. */
        INPUT,
        /** An input whose every change of sign lasts at least a tick. */
        KEY
    }

    public FieldSpec {
        Names.check("field", Names.withoutIndex(name));
        if (min > max) {
            throw new IllegalArgumentException("field " + name + " has an empty range, " + min + " to " + max);
        }
        if (initial < min || initial > max) {
            throw new IllegalArgumentException(
                    "field " + name + " starts at " + initial + ", outside its range of " + min + " to " + max);
        }
    }

    /** A field that everyone receives exactly, and that starts as near to zero as its range allows. */
    public static FieldSpec of(String name, Kind kind, int min, int max) {
        Names.check("field", name);
        boolean blends = kind == Kind.FIXED || kind == Kind.ANGLE || kind == Kind.FLOAT;
        int initial = Math.max(min, Math.min(max, 0));
        return new FieldSpec(name, kind, min, max, initial, 0, Audience.EVERYONE, blends, Source.SYSTEMS, List.of());
    }

    public static FieldSpec ofEnum(String name, List<String> constants) {
        Names.check("field", name);
        int last = constants.size() - 1;
        return new FieldSpec(name, Kind.ENUM, 0, last, 0, 0, Audience.EVERYONE, false, Source.SYSTEMS, constants);
    }

    /** This field as each element of an array. */
    public List<FieldSpec> elements(int length) {
        if (isElement()) {
            throw new IllegalArgumentException(
                    kind == Kind.TEXT
                            ? Names.withoutIndex(name)
                                    + " is a text, which cannot be an array: declare a field for each"
                            : name + " is an element of an array already");
        }
        if (length < 1 || length > Schema.MAX_ARRAY_LENGTH) {
            throw new IllegalArgumentException(
                    "the length of " + name + " must be 1 to " + Schema.MAX_ARRAY_LENGTH + ", not " + length);
        }
        return IntStream.range(0, length)
                .mapToObj(index -> new FieldSpec(
                        Names.ofElement(name, index),
                        kind,
                        min,
                        max,
                        initial,
                        droppedBits,
                        audience,
                        blends,
                        source,
                        constants))
                .toList();
    }

    public boolean isElement() {
        return name.endsWith("]");
    }

    /** With a precision in units, turns or whole numbers. */
    public FieldSpec withPrecision(double step) {
        int fractionBits = switch (kind) {
            case FIXED -> Short.SIZE;
            case ANGLE -> Integer.SIZE;
            case FLOAT -> FLOAT_FRACTION_BITS;
            default -> 0;
        };
        int fewestBits = kind == Kind.FLOAT ? 1 : 0;
        int bits = Math.getExponent(step) + fractionBits;
        if (step != Math.scalb(1.0, Math.getExponent(step)) || bits < fewestBits || bits > 30) {
            throw new IllegalArgumentException("the precision of " + name + " must be a power of two from 2^"
                    + (fewestBits - fractionBits) + " to 2^" + (30 - fractionBits) + ", not " + step);
        }
        // A float has 24 bits, so on a finer grid some steps would be no float.
        if (kind == Kind.FLOAT && Math.max(-FloatBits.toFloat(min), FloatBits.toFloat(max)) > step * 0x1p24) {
            throw new IllegalArgumentException("the range of " + name + " reaches beyond 2^24 steps of " + step
                    + ": give it a narrower range or a coarser precision");
        }
        return new FieldSpec(name, kind, min, max, initial, bits, audience, blends, source, constants);
    }

    public FieldSpec withInitial(int value) {
        return new FieldSpec(name, kind, min, max, value, droppedBits, audience, blends, source, constants);
    }

    public FieldSpec withAudience(Audience value) {
        return new FieldSpec(name, kind, min, max, initial, droppedBits, value, blends, source, constants);
    }

    public FieldSpec withBlending(boolean value) {
        return new FieldSpec(name, kind, min, max, initial, droppedBits, audience, value, source, constants);
    }

    public FieldSpec withSource(Source value) {
        return new FieldSpec(name, kind, min, max, initial, droppedBits, audience, blends, value, constants);
    }

    public int laneCount() {
        return kind == Kind.LONG || kind == Kind.ENTITY ? 2 : 1;
    }

    /** A 64-bit value from its two lanes. */
    public static long joinLanes(int low, int high) {
        return (long) high << 32 | Integer.toUnsignedLong(low);
    }

    public boolean isInput() {
        return source != Source.SYSTEMS;
    }

    public boolean allows(int value) {
        return value >= min && value <= max;
    }

    public int clamp(int value) {
        return Math.max(min, Math.min(max, value));
    }

    /** Rounds to the declared precision. An angle wraps, and anything else stops short of overflow. */
    public int quantise(int value) {
        if (kind == Kind.FLOAT) {
            return fromSample(toSample(value));
        }
        int half = (1 << droppedBits) >>> 1;
        int raised = value > Integer.MAX_VALUE - half && kind != Kind.ANGLE ? value : value + half;
        return raised & (-1 << droppedBits);
    }

    /** A raw value, rounded, as the wire holds it. A float with a precision becomes a count of steps. */
    public int toSample(int value) {
        if (kind != Kind.FLOAT) {
            return quantise(value);
        }
        return droppedBits == 0
                ? value
                : (int) Math.round(Math.scalb((double) FloatBits.toFloat(value), FLOAT_FRACTION_BITS - droppedBits));
    }

    /** The rounded raw value that a sample stands for. It may lie just outside the range. */
    public int fromSample(int sample) {
        return kind != Kind.FLOAT || droppedBits == 0
                ? sample
                : FloatBits.of(Math.scalb((float) sample, droppedBits - FLOAT_FRACTION_BITS));
    }

    /** How many low bits are zero in every sample. */
    public int sampleShift() {
        return kind == Kind.FLOAT ? 0 : droppedBits;
    }

    public double toNumber(int raw) {
        return kind == Kind.FLOAT ? FloatBits.toFloat(raw) * STEPS_PER_UNIT : raw;
    }

    /** A coordinate in fixed point, whether it is held so or as a float. */
    public int toFixed(int raw) {
        return kind == Kind.FLOAT ? (int) Math.floor(toNumber(raw) + 0.5) : raw;
    }

    /** The allowed raw value nearest to a number. An angle wraps. */
    public int nearest(double number) {
        if (kind == Kind.FLOAT) {
            return clamp(FloatBits.of((float) (number / STEPS_PER_UNIT)));
        }
        return kind == Kind.ANGLE ? (int) Math.round(number) : (int) Math.round(Math.max(min, Math.min(max, number)));
    }

    /** How far it is from one number to another: the shorter way round, for an angle. */
    public double difference(double from, double to) {
        return kind == Kind.ANGLE ? (double) (int) Math.round(to - from) : to - from;
    }

    /** The raw value that lies a share of the way from one to another. */
    public int blend(int from, int to, double share) {
        return nearest(toNumber(from) + difference(toNumber(from), toNumber(to)) * share);
    }

    /** What a renderer or a report wants: units, radians or a plain count. */
    public double toDisplay(int raw) {
        return switch (kind) {
            case FIXED -> raw * 0x1p-16;
            case ANGLE -> raw * (Math.PI * 0x1p-31);
            case FLOAT -> FloatBits.toFloat(raw);
            default -> raw;
        };
    }

    /** The error for a value that {@link #allows} refuses. */
    public IllegalArgumentException outOfRange(String owner, int value) {
        return new IllegalArgumentException(owner + "." + name + " cannot be " + describe(value)
                + ": its declared range is " + describe(min) + " to " + describe(max));
    }

    /** A value as people read it. */
    public String describe(long value) {
        return switch (kind) {
            case FIXED -> Double.toString(toDisplay((int) value));
            case FLOAT -> Float.toString(FloatBits.toFloat((int) value));
            case ENUM -> allows((int) value) ? constants.get((int) value) : "a constant that is gone";
            case TEXT -> TextCodec.quote(value == 0 ? "" : Character.toString((int) value - 1));
            default -> Long.toString(value);
        };
    }

    long fingerprint() {
        String type = kind == Kind.ENUM ? "ENUM" + constants : kind.name();
        long hash = Hash.ofText(name + " " + type + " " + audience + " " + source + " " + blends);
        return Hash.mix(Hash.mix(Hash.mix(Hash.mix(hash, min), max), initial), droppedBits);
    }
}
