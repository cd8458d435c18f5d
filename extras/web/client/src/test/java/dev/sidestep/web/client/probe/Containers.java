package dev.sidestep.web.client.probe;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Removes from the middle of a deque as it wraps around its array, and repeats values across the parts of a stream. */
final class Containers {
    private Containers() {}

    static List<String> results() {
        List<String> results = new ArrayList<>();
        Deque<Integer> deque = new ArrayDeque<>();
        for (int i = 0; i < 300; i++) {
            deque.add(i);
            if (i % 7 == 6) {
                int divisor = 2 + i % 5;
                deque.removeIf(number -> number % divisor == 0);
                deque.pollFirst();
                results.add(List.copyOf(deque).toString());
            }
        }
        results.add(Stream.concat(Stream.of(1, 2), Stream.of(2, 3, 1))
                .distinct()
                .toList()
                .toString());
        results.add(Arrays.toString(IntStream.of(1, 2)
                .flatMap(n -> IntStream.range(0, 3 * n))
                .distinct()
                .toArray()));
        results.add(Arrays.toString(DoubleStream.concat(DoubleStream.of(0), DoubleStream.of(0, 5))
                .distinct()
                .sorted()
                .toArray()));
        return results;
    }
}
