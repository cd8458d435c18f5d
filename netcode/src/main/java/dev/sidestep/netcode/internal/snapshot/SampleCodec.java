package dev.sidestep.netcode.internal.snapshot;

import dev.sidestep.ecs.internal.FieldSpec;
import dev.sidestep.ecs.internal.Identity;
import dev.sidestep.netcode.internal.wire.BitReader;
import dev.sidestep.netcode.internal.wire.BitWriter;

/**
 * Writes a sample as its differences from a guess that the client can make too. All arithmetic wraps, so any two
 * values have a difference, and angles need no case of their own.
 *
 * <p>A sample is a run of ints at an offset in some array. Its baselines lie in one array, the entity's history.
 */
public final class SampleCodec {
    /** Angles mostly come from 16-bit input, and then end in this many zeros. */
    private static final int COARSE_ANGLE_SHIFT = 16;

    private SampleCodec() {}

    /** Writes a sample that needs no baseline: the guess is each field's initial value. */
    public static void writeFull(BitWriter out, Shape shape, int teleports, int[] values, int offset) {
        out.write(teleports, Identity.TELEPORTS_BITS);
        for (int i = 1; i < shape.lanes.length; i++) {
            writeChange(out, shape, i, values[offset + i] - initial(shape, i));
        }
    }

    public static void readFull(BitReader in, Shape shape, int[] values, int offset) {
        values[offset + Shape.TELEPORTS] = in.readInt(Identity.TELEPORTS_BITS);
        for (int i = 1; i < shape.lanes.length; i++) {
            values[offset + i] = initial(shape, i) + readChange(in, shape, i);
        }
    }

    /** Writes exact state against one baseline. */
    public static void writeExact(BitWriter out, Shape shape, int[] history, int offset, int baseline) {
        for (int i = 1; i < shape.lanes.length; i++) {
            writeChange(out, shape, i, history[offset + i] - history[baseline + i]);
        }
    }

    public static void readExact(BitReader in, Shape shape, int[] history, int baseline, int[] values, int offset) {
        values[offset + Shape.TELEPORTS] = history[baseline + Shape.TELEPORTS];
        for (int i = 1; i < shape.lanes.length; i++) {
            values[offset + i] = history[baseline + i] + readChange(in, shape, i);
        }
    }

    private static int initial(Shape shape, int i) {
        return shape.fields[i].initial() & (-1 << shape.shifts[i]);
    }

    private static void writeChange(BitWriter out, Shape shape, int i, int change) {
        int shift = shape.shifts[i];
        if (mayBeCoarse(shape, i)) {
            boolean isCoarse = change << COARSE_ANGLE_SHIFT == 0;
            out.writeFlag(isCoarse);
            shift = isCoarse ? COARSE_ANGLE_SHIFT : 0;
        }
        out.writeSized(BitWriter.zigzag(change >> shift));
    }

    private static int readChange(BitReader in, Shape shape, int i) {
        int shift = mayBeCoarse(shape, i) && in.readFlag() ? COARSE_ANGLE_SHIFT : shape.shifts[i];
        return BitReader.unzigzag(in.readSized()) << shift;
    }

    private static boolean mayBeCoarse(Shape shape, int i) {
        return !shape.isQuantised() && shape.fields[i].kind() == FieldSpec.Kind.ANGLE;
    }
}
