package dev.sidestep.netcode.internal.codec;

/**
 * Guesses a quantised value from its baselines, by carrying on their slope and their bend. How much of each is worth
 * carrying on depends on the field and on how it is moving, so there is a choice of <em>guessers</em>, and values fall
 * into <em>contexts</em>: at rest, or by how sharply they bend.
 *
 * <p>Both sides run the same integer arithmetic, in 16.16 steps a snapshot. Where it overflows it only guesses badly. It has
 * no branches, because whether a value moves is as good as random and a client does this for every value that it decodes.
 */
public final class DeltaPredictor {
    static final int CONTEXTS = 8;
    static final int GUESSER_BITS = 3;
    static final int GUESSERS = 1 << GUESSER_BITS;

    /** The guesser that carries on in a straight line. */
    static final int STRAIGHT = 3;

    // The quarters of the slope and of the bend that each guesser carries on, a hexadecimal digit each from the right.
    private static final int SLOPE_QUARTERS = 0x4443_4320;
    private static final int BEND_QUARTERS = 0x4211_0000;

    private static final int FRACTION_BITS = 16;
    private static final int REACH_FRACTION_BITS = 4;
    private static final int GUESS_SHIFT = FRACTION_BITS + REACH_FRACTION_BITS + 2;

    // The samples of each baseline's moment. One that is missing is the same as the one before it.
    int[] newest = {};
    int[] middle = {};
    int[] oldest = {};

    private int slopeReach;
    private int bendReach;
    private int perNewerGap;
    private int perOlderGap;
    private long bendMask;

    /**
     * Prepares for baselines of these ages.
     *
     * @param now the moment of the sample to guess
     * @param momentsPerSnapshot how far apart the store keeps two snapshots
     */
    public void aim(int baselines, SampleStore store, long now, int momentsPerSnapshot) {
        int first = Baselines.age(baselines, 0);
        int second = Baselines.age(baselines, 1);
        int third = Baselines.age(baselines, 2);
        newest = store.at(now - (long) first * momentsPerSnapshot);
        middle = second == 0 ? newest : store.at(now - (long) second * momentsPerSnapshot);
        oldest = third == 0 ? middle : store.at(now - (long) third * momentsPerSnapshot);
        perNewerGap = second == 0 ? 0 : (1 << FRACTION_BITS) / (second - first);
        perOlderGap = third == 0 ? 0 : (1 << FRACTION_BITS) / (third - second);
        bendMask = third == 0 ? 0 : -1;
        // Newton's form of the parabola through three points.
        bendReach = third == 0 ? 0 : ((first * second) << REACH_FRACTION_BITS) / (third - first);
        slopeReach = first << REACH_FRACTION_BITS;
    }

    /** The samples of the newest baseline's moment. */
    public int[] newest() {
        return newest;
    }

    long slope(int at, int shift) {
        return (long) ((newest[at] - middle[at]) >> shift) * perNewerGap;
    }

    /** How much the slope has changed since the older pair of baselines. What has stopped does not bend. */
    long bend(int at, int shift, long slope) {
        long before = (long) ((middle[at] - oldest[at]) >> shift) * perOlderGap;
        return (slope - before) & bendMask & onesUnlessZero(slope);
    }

    static int context(long slope, long bend) {
        int bendLength = Long.SIZE - Long.numberOfLeadingZeros(Math.abs(bend) >>> FRACTION_BITS);
        return Math.min(CONTEXTS - 1, 1 + bendLength) & (int) onesUnlessZero(slope);
    }

    /** How many steps the value has probably moved since the newest baseline. */
    int guess(int guesser, long slope, long bend) {
        int slopeWeight = slopeReach * ((SLOPE_QUARTERS >>> (4 * guesser)) & 0xF);
        int bendWeight = bendReach * ((BEND_QUARTERS >>> (4 * guesser)) & 0xF);
        return (int) ((slope * slopeWeight + bend * bendWeight + (1L << (GUESS_SHIFT - 1))) >> GUESS_SHIFT);
    }

    private static long onesUnlessZero(long value) {
        return (value | -value) >> (Long.SIZE - 1);
    }
}
