package dev.sidestep.bench.suite;

/** For each round, the time of one operation, and the bytes that all the round's operations allocated together. */
record Cost(Figure nanos, Figure allocatedBytes) {}
