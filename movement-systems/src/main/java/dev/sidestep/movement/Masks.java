package dev.sidestep.movement;

/**
 * Conditions as ints of all ones or all zeros. A sweep written with them has no branch to mispredict, and the JIT can
 * vectorise it.
 */
final class Masks {
    private Masks() {}

    static int whenNegative(int value) {
        return value >> (Integer.SIZE - 1);
    }

    static int whenZero(int value) {
        return whenNegative((value - 1) & ~value);
    }

    static int whenEqual(int a, int b) {
        return whenZero(a ^ b);
    }

    static int whenAtMost(int value, int limit) {
        return whenEqual(Math.max(value, limit), limit);
    }

    static int select(int mask, int ifSet, int ifClear) {
        return ifClear ^ ((ifSet ^ ifClear) & mask);
    }
}
