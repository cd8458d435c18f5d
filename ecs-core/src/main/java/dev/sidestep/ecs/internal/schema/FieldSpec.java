package dev.sidestep.ecs.internal.schema;

import dev.sidestep.ecs.internal.Hash;
import dev.sidestep.ecs.internal.Names;

/**
 * Everything a field declares.
 *
 * @param droppedBits how many low bits are rounded away for those who only draw it, and from an input
 * @param blends whether a renderer gets values between two samples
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
        Source source) {

    /** What the bits mean. */
    public enum Kind {
        INTEGER,
        FIXED,
        ANGLE,
        LONG,
        ENTITY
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
        Names.check("field", name);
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
        boolean blends = kind == Kind.FIXED || kind == Kind.ANGLE;
        int initial = Math.max(min, Math.min(max, 0));
        return new FieldSpec(name, kind, min, max, initial, 0, Audience.EVERYONE, blends, Source.SYSTEMS);
    }

    public FieldSpec withInitial(int value) {
        return new FieldSpec(name, kind, min, max, value, droppedBits, audience, blends, source);
    }

    public FieldSpec withDroppedBits(int bits) {
        return new FieldSpec(name, kind, min, max, initial, bits, audience, blends, source);
    }

    public FieldSpec withAudience(Audience value) {
        return new FieldSpec(name, kind, min, max, initial, droppedBits, value, blends, source);
    }

    public FieldSpec withBlending(boolean value) {
        return new FieldSpec(name, kind, min, max, initial, droppedBits, audience, value, source);
    }

    public FieldSpec withSource(Source value) {
        return new FieldSpec(name, kind, min, max, initial, droppedBits, audience, blends, value);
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
        int half = (1 << droppedBits) >>> 1;
        int raised = value > Integer.MAX_VALUE - half && kind != Kind.ANGLE ? value : value + half;
        return raised & (-1 << droppedBits);
    }

    /** The allowed value nearest to a blend of others. An angle wraps. */
    public int nearest(double raw) {
        return kind == Kind.ANGLE ? (int) Math.round(raw) : (int) Math.round(Math.max(min, Math.min(max, raw)));
    }

    /** How far it is from one value to another: the shorter way round, for an angle. */
    public double difference(double from, double to) {
        return kind == Kind.ANGLE ? (double) (int) Math.round(to - from) : to - from;
    }

    /** The number that a renderer or a report wants: units, radians or a plain count. */
    public double toDisplay(double raw) {
        return switch (kind) {
            case FIXED -> raw * 0x1p-16;
            case ANGLE -> raw * (Math.PI * 0x1p-31);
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
        return kind == Kind.FIXED ? Double.toString(toDisplay((double) value)) : Long.toString(value);
    }

    long fingerprint() {
        long hash = Hash.ofText(name + " " + kind + " " + audience + " " + source + " " + blends);
        return Hash.mix(Hash.mix(Hash.mix(Hash.mix(hash, min), max), initial), droppedBits);
    }
}
