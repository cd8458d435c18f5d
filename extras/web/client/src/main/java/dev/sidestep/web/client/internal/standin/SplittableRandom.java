package dev.sidestep.web.client.internal.standin;

import java.util.random.RandomGenerator;

/** Stands in for the JDK's, with the same numbers from the same seed. It is SplitMix, by Steele, Lea and Flood. */
public final class SplittableRandom implements RandomGenerator {
    private static final long GOLDEN_GAMMA = 0x9E37_79B9_7F4A_7C15L;

    /** A gamma with fewer changes from one bit to the next is too regular. */
    private static final int MIN_GAMMA_TRANSITIONS = 24;

    private final long gamma;
    private long state;

    public SplittableRandom() {
        this(Double.doubleToLongBits(Math.random()));
    }

    public SplittableRandom(long seed) {
        this(seed, GOLDEN_GAMMA);
    }

    private SplittableRandom(long seed, long gamma) {
        state = seed;
        this.gamma = gamma;
    }

    public SplittableRandom split() {
        long seed = nextLong();
        long odd = scramble(scramble(advance(), 33, 0xFF51_AFD7_ED55_8CCDL), 33, 0xC4CE_B9FE_1A85_EC53L);
        odd = scramble(odd, 33, 1) | 1;
        boolean isRegular = Long.bitCount(odd ^ (odd >>> 1)) < MIN_GAMMA_TRANSITIONS;
        return new SplittableRandom(seed, isRegular ? odd ^ 0xAAAA_AAAA_AAAA_AAAAL : odd);
    }

    @Override
    public long nextLong() {
        return scramble(scramble(scramble(advance(), 30, 0xBF58_476D_1CE4_E5B9L), 27, 0x94D0_49BB_1331_11EBL), 31, 1);
    }

    @Override
    public int nextInt() {
        return (int) (scramble(scramble(advance(), 33, 0x62A9_D9ED_7997_05F5L), 28, 0xCB24_D0A5_C88C_35B3L)
                >>> Integer.SIZE);
    }

    @Override
    public void nextBytes(byte[] bytes) {
        long bits = 0;
        for (int i = 0; i < bytes.length; i++) {
            bits = i % Long.BYTES == 0 ? nextLong() : bits >>> Byte.SIZE;
            bytes[i] = (byte) bits;
        }
    }

    private long advance() {
        state += gamma;
        return state;
    }

    private static long scramble(long bits, int shift, long factor) {
        return (bits ^ (bits >>> shift)) * factor;
    }
}
