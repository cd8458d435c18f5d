package dev.sidestep.netcode.internal.session;

import java.time.Duration;

/** Range checks for settings. */
final class Ranges {
    private Ranges() {}

    static void check(String name, int value, int max) {
        if (value < 1 || value > max) {
            throw new IllegalArgumentException(name + " must be from 1 to " + max + ", not " + value);
        }
    }

    static void checkTimeout(String name, Duration value) {
        if (value.compareTo(Duration.ofSeconds(1)) < 0 || value.compareTo(Duration.ofHours(1)) > 0) {
            throw new IllegalArgumentException(name + " must be from a second to an hour, not " + value);
        }
    }
}
