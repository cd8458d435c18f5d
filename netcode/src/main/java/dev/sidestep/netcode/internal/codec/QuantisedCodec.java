package dev.sidestep.netcode.internal.codec;

import dev.sidestep.ecs.internal.io.ZigZag;
import dev.sidestep.ecs.internal.schema.Schema;
import dev.sidestep.netcode.internal.wire.BitReader;
import dev.sidestep.netcode.internal.wire.BitWriter;
import org.jspecify.annotations.Nullable;

/**
 * Writes a quantised sample as what a {@link DeltaPredictor} misses it by, in the codes of a {@link CodeBook}. Most of a
 * client's time for a snapshot is spent here, so what a book says of a layout is worked out once for a whole run of samples.
 */
public final class QuantisedCodec {
    // The values that take bits, the curved ones first.
    private final int[] indexes;
    private final int[] shifts;
    private final int[] firstRules;
    private int curvedCount;
    private int sentCount;

    private final int[] silentIndexes;
    private final int[] boundedIndexes;
    private int silentCount;
    private int boundedCount;

    private @Nullable SampleLayout plannedLayout;
    private @Nullable CodeBook plannedBook;
    private int plannedEdition;

    public QuantisedCodec(Schema schema) {
        indexes = new int[schema.laneCount()];
        shifts = new int[indexes.length];
        firstRules = new int[indexes.length];
        silentIndexes = new int[indexes.length];
        boundedIndexes = new int[indexes.length];
    }

    /**
     * Writes the sample that is at the same offset in {@code samples} as its baselines are in theirs. Returns false, with
     * nothing written, if it changes a silent lane.
     */
    public boolean write(
            BitWriter out, CodeBook book, SampleLayout layout, int[] samples, int offset, DeltaPredictor predictor) {
        plan(book, layout);
        int[] baseline = predictor.newest;
        for (int i = 0; i < silentCount; i++) {
            if (samples[offset + silentIndexes[i]] != baseline[offset + silentIndexes[i]]) {
                return false;
            }
        }
        for (int i = 0; i < sentCount; i++) {
            int at = offset + indexes[i];
            long slope = i < curvedCount ? predictor.slope(at, shifts[i]) : 0;
            long bend = predictor.bend(at, shifts[i], slope);
            int rule = book.rules[firstRules[i] + DeltaPredictor.context(slope, bend)];
            int steps = (samples[at] - baseline[at]) >> shifts[i];
            int residual = steps - predictor.guess(CodeBook.guesserOf(rule), slope, bend);
            CodeBook.writeResidual(out, rule, ZigZag.encode(residual));
        }
        return true;
    }

    /** Reads a sample whose baselines are at {@code offset}, and returns whether an honest server could have sent it. */
    public boolean read(
            BitReader in,
            CodeBook book,
            SampleLayout layout,
            DeltaPredictor predictor,
            int offset,
            int[] into,
            int intoOffset) {
        plan(book, layout);
        System.arraycopy(predictor.newest, offset, into, intoOffset, layout.width());
        int[] rules = book.rules;
        // Most samples lie within these bits, which stay in a register.
        long ahead = in.peek();
        int taken = 0;
        for (int i = 0; i < sentCount; i++) {
            int shift = shifts[i];
            int rule = rules[firstRules[i]];
            int steps = 0;
            if (i < curvedCount) {
                int at = offset + indexes[i];
                long slope = predictor.slope(at, shift);
                long bend = predictor.bend(at, shift, slope);
                rule = rules[firstRules[i] + DeltaPredictor.context(slope, bend)];
                steps = predictor.guess(CodeBook.guesserOf(rule), slope, bend);
            }
            long decoded = CodeBook.decodeResidual(ahead >>> taken, rule);
            int residual = (int) (decoded >>> Integer.SIZE);
            if (taken + (int) decoded < Long.SIZE) {
                taken += (int) decoded;
            } else {
                in.skip(taken);
                residual = CodeBook.readResidual(in, rule);
                ahead = in.peek();
                taken = 0;
            }
            into[intoOffset + indexes[i]] += (steps + ZigZag.decode(residual)) << shift;
        }
        in.skip(taken);
        return layout.allows(into, intoOffset, boundedIndexes, boundedCount);
    }

    private void plan(CodeBook book, SampleLayout layout) {
        if (layout != plannedLayout || book != plannedBook || book.edition != plannedEdition) {
            plannedLayout = layout;
            plannedBook = book;
            plannedEdition = book.edition;
            sentCount = 0;
            silentCount = 0;
            boundedCount = 0;
            planLanes(book, layout, true);
            curvedCount = sentCount;
            planLanes(book, layout, false);
        }
    }

    private void planLanes(CodeBook book, SampleLayout layout, boolean curved) {
        for (int index = 1; index < layout.width(); index++) {
            int lane = layout.lanes[index];
            if (book.curved[lane] != curved) {
                continue;
            }
            if (book.silent[lane]) {
                silentIndexes[silentCount++] = index;
                continue;
            }
            indexes[sentCount] = index;
            shifts[sentCount] = layout.shifts[index];
            firstRules[sentCount++] = lane * DeltaPredictor.CONTEXTS;
            if (layout.isBounded(index)) {
                boundedIndexes[boundedCount++] = index;
            }
        }
    }
}
