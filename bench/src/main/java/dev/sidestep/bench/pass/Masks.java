package dev.sidestep.bench.pass;

/**
 * Conditions as ints of all ones or all zeros. A sweep written with them has no branch to mispredict, and the JIT can
 * vectorise it.
 */
final class Masks {
    private Masks() {}

    static int whenNegative(int value) {
        return value >> (Integer.SIZE - 1);
    }

    static int whenNotZero(int value) {
        return whenNegative(value | -value);
    }

    /** By the sign of half the difference, which cannot overflow. With {@link Math#max}, friction is not vectorised. */
    static int whenAbove(int value, int limit) {
        return whenNegative(((limit ^ value) >> 1) - (~limit & value));
    }

    static int select(int mask, int ifSet, int ifClear) {
        return ifClear ^ ((ifSet ^ ifClear) & mask);
    }
}
