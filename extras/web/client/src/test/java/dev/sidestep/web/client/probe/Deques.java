package dev.sidestep.web.client.probe;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** Removes from the middle of a deque as it wraps around its array. */
final class Deques {
    private Deques() {}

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
        return results;
    }
}
