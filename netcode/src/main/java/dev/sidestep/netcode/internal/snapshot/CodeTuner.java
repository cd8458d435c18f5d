package dev.sidestep.netcode.internal.snapshot;

import dev.sidestep.ecs.internal.Schema;
import dev.sidestep.netcode.internal.wire.BitWriter;

/** Keeps a code book close to the cheapest for the samples that a server has lately written, whatever the game. */
public final class CodeTuner {
    private static final int LENGTHS = Integer.SIZE + 1;

    /** A new book has to be sent to every client, so it must save at least this share. */
    private static final double MIN_SAVING = 0.015;

    /** Below this many samples a book would fit chance. Above the other, the past counts half. */
    private static final int MIN_SAMPLES = 128;

    private static final int MAX_SAMPLES = 16_384;

    /** About what a change in a silent lane costs: the whole sample, repeated until it is acknowledged. */
    private static final double BROKEN_SILENCE_BITS = 400;

    private final CodeBook book;
    private final CodeBook candidate;

    /** For each lane that has been seen: by context, guesser and length in bits, how many residuals there were. */
    private final int[][] counts;

    private int samples;

    public CodeTuner(Schema schema) {
        book = new CodeBook(schema);
        candidate = new CodeBook(schema);
        counts = new int[schema.laneCount()][0];
    }

    public CodeBook book() {
        return book;
    }

    /** Counts the changes to the book. */
    public int version() {
        return book.edition;
    }

    /** Notes how every guesser would have done on a sample. */
    public void observe(Shape shape, int[] history, int offset, Curve curve) {
        samples++;
        for (int i = 1; i < shape.lanes.length; i++) {
            int lane = shape.lanes[i];
            if (counts[lane].length == 0) {
                counts[lane] = new int[book.contextCount(lane) * Curve.GUESSERS * LENGTHS];
            }
            int steps = (history[offset + i] - history[curve.newest + i]) >> shape.shifts[i];
            long slope = book.curved[lane] ? curve.slope(history, i, shape.shifts[i]) : 0;
            long bend = curve.bend(history, i, shape.shifts[i], slope);
            for (int guesser = 0; guesser < Curve.GUESSERS; guesser++) {
                int residual = BitWriter.zigzag(steps - curve.guess(guesser, slope, bend));
                int length = Integer.SIZE - Integer.numberOfLeadingZeros(residual);
                counts[lane][start(Curve.context(slope, bend), guesser) + length]++;
            }
        }
    }

    /** Changes the book if that is worth it. Call it between frames. */
    public void retune() {
        if (samples < MIN_SAMPLES) {
            return;
        }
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
            int place = lane * Curve.CONTEXTS + context;
            candidate.rules[place] = cheapestRule(counts[lane], context, candidate.rules[place]);
        }
        candidate.silent[lane] = false;
        candidate.silent[lane] = silenceBits(lane) < bits(candidate, lane);
    }

    private static int cheapestRule(int[] laneCounts, int context, int current) {
        int best = current;
        double bestBits = ruleBits(laneCounts, context, best);
        // At rest every guesser guesses the same.
        for (int guesser = 0; guesser < (context == 0 ? 1 : Curve.GUESSERS); guesser++) {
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
            bits += ruleBits(counts[lane], context, under.rules[lane * Curve.CONTEXTS + context]);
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
        return (context * Curve.GUESSERS + guesser) * LENGTHS;
    }
}
