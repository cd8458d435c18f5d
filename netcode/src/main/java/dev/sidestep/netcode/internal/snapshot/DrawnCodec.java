package dev.sidestep.netcode.internal.snapshot;

import dev.sidestep.netcode.internal.wire.BitReader;
import dev.sidestep.netcode.internal.wire.BitWriter;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Writes quantised state against the {@link Curve} through its baselines, by the rules of a {@link CodeBook}. Most of a
 * snapshot's time is spent here, so what a book says of a shape is worked out once for a whole run of samples.
 */
public final class DrawnCodec {
    /** A value of the sample that takes bits. */
    private static final class Spoken {
        int index;
        int shift;
        int firstRule;
        boolean isCurved;
    }

    private final Spoken[] spoken = new Spoken[Shape.MAX_WIDTH];
    private final int[] silentIndexes = new int[Shape.MAX_WIDTH];
    private final int[] boundedIndexes = new int[Shape.MAX_WIDTH];
    private int spokenCount;
    private int silentCount;
    private int boundedCount;
    private @Nullable Shape plannedShape;
    private @Nullable CodeBook plannedBook;
    private int plannedEdition;

    public DrawnCodec() {
        Arrays.setAll(spoken, unused -> new Spoken());
    }

    /** Returns false if the sample changes a silent lane. */
    public boolean write(BitWriter out, CodeBook book, Shape shape, int[] history, int offset, Curve curve) {
        plan(book, shape);
        for (int i = 0; i < silentCount; i++) {
            if (history[offset + silentIndexes[i]] != history[curve.newest + silentIndexes[i]]) {
                return false;
            }
        }
        for (int i = 0; i < spokenCount; i++) {
            Spoken value = spoken[i];
            int residual = (history[offset + value.index] - history[curve.newest + value.index]) >> value.shift;
            int rule = book.rules[value.firstRule];
            long slope = value.isCurved ? curve.slope(history, value.index, value.shift) : 0;
            if (slope != 0) {
                long bend = curve.bend(history, value.index, value.shift, slope);
                rule = book.rules[value.firstRule + Curve.context(slope, bend)];
                residual -= curve.guess(CodeBook.guesserOf(rule), slope, bend);
            }
            CodeBook.writeResidual(out, rule, BitWriter.zigzag(residual));
        }
        return true;
    }

    /** Returns whether an honest server could have sent the sample. */
    public boolean read(
            BitReader in, CodeBook book, Shape shape, int[] history, Curve curve, int[] values, int offset) {
        plan(book, shape);
        System.arraycopy(history, curve.newest, values, offset, shape.width());
        for (int i = 0; i < spokenCount; i++) {
            Spoken value = spoken[i];
            int guess = 0;
            int rule = book.rules[value.firstRule];
            long slope = value.isCurved ? curve.slope(history, value.index, value.shift) : 0;
            if (slope != 0) {
                long bend = curve.bend(history, value.index, value.shift, slope);
                rule = book.rules[value.firstRule + Curve.context(slope, bend)];
                guess = curve.guess(CodeBook.guesserOf(rule), slope, bend);
            }
            values[offset + value.index] +=
                    (guess + BitReader.unzigzag(CodeBook.readResidual(in, rule))) << value.shift;
        }
        return shape.allows(values, offset, boundedIndexes, boundedCount);
    }

    private void plan(CodeBook book, Shape shape) {
        if (shape != plannedShape || book != plannedBook || book.edition != plannedEdition) {
            planAnew(book, shape);
        }
    }

    private void planAnew(CodeBook book, Shape shape) {
        plannedShape = shape;
        plannedBook = book;
        plannedEdition = book.edition;
        spokenCount = 0;
        silentCount = 0;
        boundedCount = 0;
        for (int index = 1; index < shape.width(); index++) {
            int lane = shape.lanes[index];
            if (book.silent[lane]) {
                silentIndexes[silentCount++] = index;
                continue;
            }
            Spoken value = spoken[spokenCount++];
            value.index = index;
            value.shift = shape.shifts[index];
            value.firstRule = lane * Curve.CONTEXTS;
            value.isCurved = book.curved[lane];
            if (shape.isBounded(index)) {
                boundedIndexes[boundedCount++] = index;
            }
        }
    }
}
