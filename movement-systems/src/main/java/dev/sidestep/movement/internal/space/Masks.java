package dev.sidestep.movement.internal.space;

/**
 * Conditions as ints of all ones or all zeros. A sweep written with them has no branch to mispredict, and the JIT can
 * vectorise it.
 */
public final class Masks {
    private Masks() {}

    public static int whenNegative(int value) {
        return value >> (Integer.SIZE - 1);
    }

    public static int whenNotZero(int value) {
        return whenNegative(value | -value);
    }

    public static int whenEqual(int a, int b) {
        return ~whenNotZero(a ^ b);
    }

    /** By the sign of half the difference, which cannot overflow. With {@link Math#max}, friction is not vectorised. */
    public static int whenAbove(int value, int limit) {
        return whenNegative(((limit ^ value) >> 1) - (~limit & value));
    }

    public static int select(int mask, int ifSet, int ifClear) {
        return ifClear ^ ((ifSet ^ ifClear) & mask);
    }
}
