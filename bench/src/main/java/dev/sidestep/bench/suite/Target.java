package dev.sidestep.bench.suite;

/** What a figure should reach. */
record Target(double bound, boolean isUpperBound) {
    static Target atMost(double bound) {
        return new Target(bound, true);
    }

    static Target atLeast(double bound) {
        return new Target(bound, false);
    }

    boolean isMetBy(double value) {
        return isUpperBound ? value <= bound : value >= bound;
    }
}
