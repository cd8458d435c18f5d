package dev.sidestep.movement.internal;

/** What {@link Math} lacks in Java 17. */
public final class Ints {
    private Ints() {}

    /** The nearest value from {@code min} to {@code max}. */
    public static int clamp(int value, int min, int max) {
        return Math.max(min, Math.min(max, value));
    }
}
