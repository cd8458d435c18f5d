package dev.sidestep.netcode.internal.codec;

import dev.sidestep.ecs.internal.io.ZigZag;
import dev.sidestep.ecs.internal.schema.Schema;

/** Keeps a code book close to the cheapest for the samples that a server has lately written, whatever the game. */
public final class CodeTuner {
    private static final int LENGTHS = Integer.SIZE + 1;

    /** A new book has to be sent to every client, so it must save at least this share. */
    private static final double MIN_SAVING = 0.015;

    /** A book that is tuned on fewer samples would fit their noise. */
    private static final int MIN_SAMPLES = 128;

    /** At this many, all counts are halved, so that the book follows a game that changes. */
    private static final int MAX_SAMPLES = 16_384;

    private static final int SETTLED_SAMPLES = 4096;
    private static final int SETTLED_STUDY_EVERY = 4;

    private final CodeBook book;
    private final CodeBook candidate;

    /** For each lane that has been seen: by context, guesser and length in bits, how many residuals there were. */
    private final int[][] counts;

    private int samples;
    private int newSamples;
    private int passedOver;
    private int edition;

    public CodeTuner(Schema schema) {
        book = new CodeBook(schema);
        candidate = new CodeBook(schema);
        counts = new int[schema.laneCount()][0];
    }

    public CodeBook book() {
        return book;
    }

    /** Counts the changes to the book. */
    public int edition() {
        return edition;
    }

    /** Whether to {@link #study} a snapshot. A book that has settled is shown only one in a few. */
    public boolean wantsSamples() {
        return samples < SETTLED_SAMPLES || ++passedOver % SETTLED_STUDY_EVERY == 0;
    }

    /** Notes how every guesser would have done on a sample that is at the same offset as its baselines. */
    public void study(SampleLayout layout, int[] values, int offset, DeltaPredictor predictor) {
        samples++;
        newSamples++;
        for (int i = 1; i < layout.lanes.length; i++) {
            int at = offset + i;
            int steps = (values[at] - predictor.newest[at]) >> layout.formats[i].shift();
            int lane = layout.lanes[i];
            if (counts[lane].length == 0) {
                counts[lane] = new int[book.contextCount(lane) * DeltaPredictor.GUESSERS * LENGTHS];
            }
            if (predictor.isMoving(at)) {
                int slope = predictor.slope(at, layout.formats[i].shift());
                long bend = predictor.bend(at, layout.formats[i].shift(), slope);
                int context = Math.min(DeltaPredictor.context(bend), book.contextCount(lane) - 1);
                for (int guesser = 0; guesser < DeltaPredictor.GUESSERS; guesser++) {
                    count(lane, context, guesser, ZigZag.encode(steps - predictor.guess(guesser, slope, bend)));
                }
            } else if (steps != 0) {
                count(lane, DeltaPredictor.AT_REST, 0, ZigZag.encode(steps) - 1);
            }
        }
    }

    private void count(int lane, int context, int guesser, int residual) {
        counts[lane][start(context, guesser) + Integer.SIZE - Integer.numberOfLeadingZeros(residual)]++;
    }

    /** Changes the book if enough is new, and that is worth it. Call it between ticks. */
    public void retuneIfDue() {
        if (samples < MIN_SAMPLES || newSamples < samples / 8) {
            return;
        }
        newSamples = 0;
        double bookBits = 0;
        double candidateBits = 0;
        for (int lane : book.tunedLanes) {
            for (int context = 0; counts[lane].length > 0 && context < book.contextCount(lane); context++) {
                int cheapest = cheapestRule(counts[lane], context, book.rule(lane, context));
                candidate.setRulesFrom(lane, context, cheapest);
                bookBits += bits(counts[lane], context, book.rule(lane, context));
                candidateBits += bits(counts[lane], context, cheapest);
            }
        }
        if (candidateBits < bookBits * (1 - MIN_SAVING)) {
            book.copyFrom(candidate);
            edition++;
        }
        if (samples > MAX_SAMPLES) {
            samples /= 2;
            for (int[] laneCounts : counts) {
                for (int i = 0; i < laneCounts.length; i++) {
                    laneCounts[i] >>= 1;
                }
            }
        }
    }

    private static int cheapestRule(int[] laneCounts, int context, int current) {
        int best = current;
        double bestBits = bits(laneCounts, context, best);
        for (int guesser = 0; guesser < DeltaPredictor.GUESSERS; guesser++) {
            int longest = longestLength(laneCounts, start(context, guesser));
            for (int order = 0; order <= Math.min(longest, CodeBook.ORDERS - 1); order++) {
                double bits = bits(laneCounts, context, CodeBook.ruleOf(guesser, order));
                if (bits < bestBits) {
                    best = CodeBook.ruleOf(guesser, order);
                    bestBits = bits;
                }
            }
        }
        return best;
    }

    private static double bits(int[] laneCounts, int context, int rule) {
        // Nothing is guessed of a value at rest.
        int start = start(context, context == DeltaPredictor.AT_REST ? 0 : CodeBook.guesserOf(rule));
        double bits = 0;
        for (int length = 0; length < LENGTHS; length++) {
            int count = laneCounts[start + length];
            bits += count == 0 ? 0 : count * meanBits(CodeBook.orderOf(rule), length);
        }
        return bits;
    }

    /** The mean size of the codes of the residuals that are {@code length} bits long. */
    private static double meanBits(int order, int length) {
        return length <= order ? order + 1 : 2 * length - order - 1 + 4.0 / (1L << (length - order));
    }

    /** -1 if there are no residuals. */
    private static int longestLength(int[] laneCounts, int start) {
        int longest = LENGTHS - 1;
        while (longest >= 0 && laneCounts[start + longest] == 0) {
            longest--;
        }
        return longest;
    }

    private static int start(int context, int guesser) {
        return (context * DeltaPredictor.GUESSERS + guesser) * LENGTHS;
    }
}
