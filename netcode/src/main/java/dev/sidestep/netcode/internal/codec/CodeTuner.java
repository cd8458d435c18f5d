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
    private static final int HURRIED_SAMPLES = 64;

    /** About what a change in a silent lane costs: the whole sample, repeated until it is acknowledged. */
    private static final double BROKEN_SILENCE_BITS = 400;

    private final CodeBook book;
    private final CodeBook candidate;

    /** For each lane that has been seen: by context, guesser and length in bits, how many residuals there were. */
    private final int[][] counts;

    private int samples;
    private int newSamples;
    private int passedOver;
    private boolean isHurried;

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
        return book.edition;
    }

    /** Whether to {@link #observe} a snapshot. A book that has settled is shown only one in a few. */
    public boolean wantsSamples() {
        return samples < SETTLED_SAMPLES || isHurried || ++passedOver % SETTLED_STUDY_EVERY == 0;
    }

    /** Brings the next retuning forward, because the book is known to be wrong. */
    public void hurry() {
        isHurried = true;
    }

    /** Notes how every guesser would have done on a sample that is at the same offset as its baselines. */
    public void observe(SampleLayout layout, int[] values, int offset, DeltaPredictor predictor) {
        samples++;
        newSamples++;
        for (int i = 1; i < layout.lanes.length; i++) {
            int lane = layout.lanes[i];
            if (counts[lane].length == 0) {
                counts[lane] = new int[book.contextCount(lane) * DeltaPredictor.GUESSERS * LENGTHS];
            }
            int at = offset + i;
            int steps = (values[at] - predictor.newest[at]) >> layout.shifts[i];
            long slope = book.curved[lane] ? predictor.slope(at, layout.shifts[i]) : 0;
            long bend = predictor.bend(at, layout.shifts[i], slope);
            for (int guesser = 0; guesser < DeltaPredictor.GUESSERS; guesser++) {
                int residual = ZigZag.encode(steps - predictor.guess(guesser, slope, bend));
                int length = Integer.SIZE - Integer.numberOfLeadingZeros(residual);
                counts[lane][start(DeltaPredictor.context(slope, bend), guesser) + length]++;
            }
        }
    }

    /** Changes the book if enough is new, and that is worth it. Call it between ticks. */
    public void retuneIfDue() {
        if (samples < MIN_SAMPLES || newSamples < (isHurried ? HURRIED_SAMPLES : samples / 8)) {
            return;
        }
        newSamples = 0;
        isHurried = false;
        candidate.copyFrom(book);
        double bookBits = 0;
        double candidateBits = 0;
        for (int lane : book.tunedLanes) {
            if (counts[lane].length > 0) {
                bookBits += bits(book, lane);
                tune(lane);
                candidateBits += bits(candidate, lane);
            }
        }
        if (candidateBits < bookBits * (1 - MIN_SAVING)) {
            book.copyFrom(candidate);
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

    private void tune(int lane) {
        for (int context = 0; context < book.contextCount(lane); context++) {
            int place = lane * DeltaPredictor.CONTEXTS + context;
            candidate.rules[place] = cheapestRule(counts[lane], context, candidate.rules[place]);
        }
        candidate.silent[lane] = false;
        candidate.silent[lane] = silenceBits(lane) < bits(candidate, lane);
    }

    private static int cheapestRule(int[] laneCounts, int context, int current) {
        int best = current;
        double bestBits = ruleBits(laneCounts, context, best);
        // At rest every guesser guesses the same.
        for (int guesser = 0; guesser < (context == 0 ? 1 : DeltaPredictor.GUESSERS); guesser++) {
            int longest = longestLength(laneCounts, start(context, guesser));
            for (int order = 0; order <= Math.min(longest, CodeBook.ZERO_FLAG - 1); order++) {
                for (int code = order; code < CodeBook.CODES; code += CodeBook.ZERO_FLAG) {
                    double bits = ruleBits(laneCounts, context, CodeBook.rule(guesser, code));
                    if (bits < bestBits) {
                        best = CodeBook.rule(guesser, code);
                        bestBits = bits;
                    }
                }
            }
        }
        return best;
    }

    private double bits(CodeBook under, int lane) {
        if (under.silent[lane]) {
            return silenceBits(lane);
        }
        double bits = 0;
        for (int context = 0; context < under.contextCount(lane); context++) {
            bits += ruleBits(counts[lane], context, under.rules[lane * DeltaPredictor.CONTEXTS + context]);
        }
        return bits;
    }

    /** Guesser 0 guesses no change, so each of its misses is a change. */
    private double silenceBits(int lane) {
        long changes = 0;
        for (int context = 0; context < book.contextCount(lane); context++) {
            for (int length = 1; length < LENGTHS; length++) {
                changes += counts[lane][start(context, 0) + length];
            }
        }
        return (double) changes * BROKEN_SILENCE_BITS;
    }

    private static double ruleBits(int[] laneCounts, int context, int rule) {
        int start = start(context, CodeBook.guesserOf(rule));
        double bits = 0;
        for (int length = 0; length < LENGTHS; length++) {
            int count = laneCounts[start + length];
            bits += count == 0 ? 0 : count * CodeBook.meanBits(rule, length);
        }
        return bits;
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
