package dev.sidestep.netcode.internal.codec;

import dev.sidestep.ecs.internal.schema.FieldSpec;
import dev.sidestep.ecs.internal.schema.Identity;
import dev.sidestep.netcode.internal.wire.BitReader;
import dev.sidestep.netcode.internal.wire.BitWriter;
import java.util.Arrays;

/**
 * Writes a sample as its differences from a guess that the client can make too. All arithmetic wraps, so any two
 * values have a difference, and angles need no case of their own. Among the elements of texts and arrays, and in a wide
 * sample, most are zero, so each that is not follows a count of those that are.
 *
 * <p>A sample is a run of ints at an offset in some array.
 */
public final class SampleCodec {
    /** Angles mostly come from 16-bit input, and then end in this many zeros. */
    private static final int COARSE_ANGLE_SHIFT = 16;

    /** A sample of more values, not counting its elements, is wide. */
    private static final int MAX_NARROW_WIDTH = 64;

    private SampleCodec() {}

    /** Writes a sample that needs no baseline: the guess is each field's initial value. */
    public static void writeWhole(BitWriter out, SampleLayout layout, int teleports, int[] values, int offset) {
        out.write(teleports, Identity.TELEPORTS_BITS);
        write(out, layout, layout.initial, 0, values, offset);
    }

    public static void readWhole(BitReader in, SampleLayout layout, int[] values, int offset) {
        values[offset + SampleLayout.TELEPORTS] = in.readInt(Identity.TELEPORTS_BITS);
        read(in, layout, layout.initial, 0, values, offset);
    }

    /** Writes exact state against one baseline. */
    public static void writeExact(BitWriter out, SampleLayout layout, int[] history, int offset, int baseline) {
        write(out, layout, history, baseline, history, offset);
    }

    public static void readExact(
            BitReader in, SampleLayout layout, int[] history, int baseline, int[] values, int offset) {
        values[offset + SampleLayout.TELEPORTS] = history[baseline + SampleLayout.TELEPORTS];
        read(in, layout, history, baseline, values, offset);
    }

    private static void write(BitWriter out, SampleLayout layout, int[] guesses, int guess, int[] values, int offset) {
        int end = layout.elementsEnd;
        if (end > 1) {
            boolean differs = !Arrays.equals(values, offset + 1, offset + end, guesses, guess + 1, guess + end);
            out.writeFlag(differs);
            if (differs) {
                writeSparse(out, layout, 1, end, guesses, guess, values, offset);
            }
        }
        if (isWide(layout)) {
            writeSparse(out, layout, end, layout.width(), guesses, guess, values, offset);
            return;
        }
        for (int i = end; i < layout.width(); i++) {
            writeChange(out, layout, i, values[offset + i] - guesses[guess + i]);
        }
    }

    private static void read(BitReader in, SampleLayout layout, int[] guesses, int guess, int[] values, int offset) {
        int end = layout.elementsEnd;
        if (end > 1 && in.readFlag()) {
            readSparse(in, layout, 1, end, guesses, guess, values, offset);
        } else {
            System.arraycopy(guesses, guess + 1, values, offset + 1, end - 1);
        }
        if (isWide(layout)) {
            readSparse(in, layout, end, layout.width(), guesses, guess, values, offset);
            return;
        }
        for (int i = end; i < layout.width(); i++) {
            values[offset + i] = readValue(in, layout, i, guesses[guess + i]);
        }
    }

    private static boolean isWide(SampleLayout layout) {
        return layout.width() - layout.elementsEnd >= MAX_NARROW_WIDTH;
    }

    private static void writeSparse(
            BitWriter out, SampleLayout layout, int from, int to, int[] guesses, int guess, int[] values, int offset) {
        int unchanged = 0;
        for (int i = from; i < to; i++) {
            int change = values[offset + i] - guesses[guess + i];
            if (change == 0) {
                unchanged++;
            } else {
                out.writeCount(unchanged);
                writeChange(out, layout, i, change);
                unchanged = 0;
            }
        }
        if (unchanged > 0) {
            out.writeCount(unchanged);
        }
    }

    private static void readSparse(
            BitReader in, SampleLayout layout, int from, int to, int[] guesses, int guess, int[] values, int offset) {
        for (int i = from; i < to; i++) {
            int unchanged = in.readCount(to - i);
            System.arraycopy(guesses, guess + i, values, offset + i, unchanged);
            i += unchanged;
            if (i < to) {
                values[offset + i] = readValue(in, layout, i, guesses[guess + i]);
            }
        }
    }

    private static void writeChange(BitWriter out, SampleLayout layout, int i, int change) {
        int shift = layout.formats[i].shift();
        if (mayBeCoarse(layout, i)) {
            boolean isCoarse = change << COARSE_ANGLE_SHIFT == 0;
            out.writeFlag(isCoarse);
            shift = isCoarse ? COARSE_ANGLE_SHIFT : 0;
        }
        out.writeSigned(change >> shift);
    }

    private static int readValue(BitReader in, SampleLayout layout, int i, int guess) {
        int shift = mayBeCoarse(layout, i) && in.readFlag() ? COARSE_ANGLE_SHIFT : layout.formats[i].shift();
        return layout.formats[i].checked(guess + (in.readSigned() << shift), in);
    }

    private static boolean mayBeCoarse(SampleLayout layout, int i) {
        return !layout.isQuantised() && layout.field(i).kind() == FieldSpec.Kind.ANGLE;
    }
}
