package dev.sidestep.netcode.internal.codec;

import dev.sidestep.ecs.internal.io.ZigZag;
import dev.sidestep.netcode.internal.codec.SampleLayout.ValueFormat;
import dev.sidestep.netcode.internal.wire.BitReader;
import dev.sidestep.netcode.internal.wire.BitWriter;

/**
 * Writes a quantised sample as a delta. A value that differs between its two newest baselines is <em>moving</em>, and is sent as
 * what a {@link DeltaPredictor} misses it by. Any other is at rest, and takes no bits and next to no time unless it
 * <em>wakes</em>. Those that wake are listed afterwards, from the end of the sample, where positions mostly are.
 */
public final class QuantisedCodec {
    private QuantisedCodec() {}

    /** Writes the sample that is at the same offset in {@code samples} as its baselines are in theirs. */
    public static void write(
            BitWriter out, CodeBook book, SampleLayout layout, int[] samples, int offset, DeltaPredictor predictor) {
        ValueFormat[] formats = layout.formats;
        for (int i = 1; i < formats.length; i++) {
            int at = offset + i;
            if (predictor.isMoving(at)) {
                int slope = predictor.slope(at, formats[i].shift());
                long bend = predictor.bend(at, formats[i].shift(), slope);
                int rule = book.rule(formats[i].lane(), DeltaPredictor.context(bend));
                int steps = (samples[at] - predictor.newest[at]) >> formats[i].shift();
                int residual = steps - predictor.guess(CodeBook.guesserOf(rule), slope, bend);
                out.writeGolomb(ZigZag.encode(residual), CodeBook.orderOf(rule));
            }
        }
        int stillResting = 0;
        for (int i = previousAtRest(predictor, offset, formats.length);
                i > 0;
                i = previousAtRest(predictor, offset, i)) {
            int steps = (samples[offset + i] - predictor.newest[offset + i]) >> formats[i].shift();
            if (steps == 0) {
                stillResting++;
            } else {
                out.writeFlag(true);
                out.writeCount(stillResting);
                out.writeGolomb(ZigZag.encode(steps) - 1, book.wakingOrder(formats[i].lane()));
                stillResting = 0;
            }
        }
        out.writeFlag(false);
    }

    /** Reads a sample whose baselines are at {@code offset}, and fails the input if no honest server could have sent it. */
    public static void read(
            BitReader in,
            CodeBook book,
            SampleLayout layout,
            DeltaPredictor predictor,
            int offset,
            int[] into,
            int intoOffset) {
        ValueFormat[] formats = layout.formats;
        into[intoOffset + SampleLayout.TELEPORTS] = predictor.newest[offset + SampleLayout.TELEPORTS];
        for (int i = 1; i < formats.length; i++) {
            int at = offset + i;
            into[intoOffset + i] =
                    predictor.isMoving(at) ? readMoving(in, book, formats[i], predictor, at) : predictor.newest[at];
        }
        for (int i = formats.length; in.readFlag(); ) {
            for (int stillResting = in.readCount(formats.length); stillResting >= 0; stillResting--) {
                i = previousAtRest(predictor, offset, i);
            }
            if (i <= 0) {
                in.fail();
                return;
            }
            int steps = ZigZag.decode(in.readGolomb(book.wakingOrder(formats[i].lane())) + 1);
            into[intoOffset + i] = formats[i].checked(into[intoOffset + i] + (steps << formats[i].shift()), in);
        }
    }

    private static int readMoving(BitReader in, CodeBook book, ValueFormat format, DeltaPredictor predictor, int at) {
        int slope = predictor.slope(at, format.shift());
        long bend = predictor.bend(at, format.shift(), slope);
        int rule = book.rule(format.lane(), DeltaPredictor.context(bend));
        int residual = ZigZag.decode(in.readGolomb(CodeBook.orderOf(rule)));
        int steps = predictor.guess(CodeBook.guesserOf(rule), slope, bend) + residual;
        return format.checked(predictor.newest[at] + (steps << format.shift()), in);
    }

    /** The index of the last value at rest before this index. It is 0 or less if there is none. */
    private static int previousAtRest(DeltaPredictor predictor, int offset, int index) {
        int previous = index - 1;
        while (previous > 0 && predictor.isMoving(offset + previous)) {
            previous--;
        }
        return previous;
    }
}
