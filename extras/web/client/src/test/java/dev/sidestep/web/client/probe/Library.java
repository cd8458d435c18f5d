package dev.sidestep.web.client.probe;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Random use of the parts of the JDK that a client leans on, since TeaVM has its own of each. Each gives one line. */
final class Library {
    private static final int STEPS = 3000;

    private final Random random = new Random(1);
    private final List<String> lines = new ArrayList<>();

    private Library() {}

    static List<String> results() {
        Library library = new Library();
        library.tryCollections();
        library.tryMapsAndBits();
        library.tryValues();
        return library.lines;
    }

    @SuppressWarnings("JdkObsolete")
    private void tryCollections() {
        tryCollection("ArrayList", new ArrayList<>(), false);
        tryCollection("LinkedList", new LinkedList<>(), false);
        tryCollection("ArrayDeque", new ArrayDeque<>(), false);
        tryCollection("LinkedHashSet", new LinkedHashSet<>(), false);
        tryCollection("TreeSet", new TreeSet<>(), false);
        tryCollection("HashSet", new HashSet<>(), true);

        Deque<Integer> deque = new ArrayDeque<>();
        repeat(
                "both ends",
                n -> Arrays.asList(
                        n % 2 == 0 ? deque.offerFirst(n) : deque.offerLast(n),
                        n % 3 == 0
                                ? deque.pollLast()
                                : n % 3 == 1 ? deque.pollFirst() : deque.removeLastOccurrence(n + 1),
                        deque.size() > 40 && deque.removeIf(m -> m > n),
                        deque.toString()));
        PriorityQueue<Integer> heap = new PriorityQueue<>(Comparator.reverseOrder());
        repeat(
                "PriorityQueue",
                n -> Arrays.asList(heap.add(n), n % 3 == 0 ? heap.poll() : heap.remove(n + 1), heap.peek()));
        repeat(
                "stable sort",
                n -> random.ints(n, 0, 99)
                        .boxed()
                        .sorted(Comparator.comparing(m -> m % 5))
                        .toList());
        repeat("array sort", n -> {
            long[] values = random.longs(n + 2, -9, 9).toArray();
            Arrays.sort(values, 1, n + 1);
            return Arrays.toString(values) + Arrays.binarySearch(new long[] {1, 20, 40}, n);
        });
    }

    private void tryCollection(String name, Collection<Integer> items, boolean isUnordered) {
        repeat(
                name,
                n -> List.of(
                        items.add(n),
                        n % 3 == 0 && items.remove(n + 1),
                        n % 16 == 0 && items.removeIf(m -> (m + n) % 3 == 0),
                        n == 7 && items.retainAll(List.of(1, 2, 3, 5, 8, 13, 21, 34, 55)),
                        items.contains(n / 2),
                        isUnordered ? new TreeSet<>(items).toString() : items.toString()));
    }

    private void tryMapsAndBits() {
        TreeMap<Integer, Integer> tree = new TreeMap<>();
        repeat(
                "TreeMap",
                n -> Arrays.asList(
                        tree.merge(n, 1, Integer::sum),
                        tree.remove(n / 2 + 9),
                        tree.floorKey(n - 3),
                        tree.higherKey(n),
                        n % 32 == 0 && tree.values().removeIf(m -> m % 2 == 0),
                        tree.headMap(n).toString()));
        Map<Integer, Integer> linked = new LinkedHashMap<>();
        repeat(
                "LinkedHashMap",
                n -> Arrays.asList(
                        linked.computeIfAbsent(n, m -> m * m),
                        linked.remove(n / 2 + 9),
                        linked.computeIfPresent(n + 1, (k, v) -> v % 3 == 0 ? null : v + 1),
                        n % 32 == 0 && linked.keySet().removeIf(m -> m % 2 == 0),
                        linked.toString()));
        BitSet bits = new BitSet();
        repeat("BitSet", n -> {
            int from = random.nextInt(300);
            switch (n % 6) {
                case 0 -> bits.set(from, from + n);
                case 1 -> bits.clear(from, from + 2 * n);
                case 2 -> bits.flip(from);
                case 3 -> bits.xor(bits.get(from, from + n));
                case 4 -> bits.andNot(bits.get(n, n + from));
                default -> bits.or(bits.get(n, n + from));
            }
            return List.of(
                    bits.nextSetBit(from),
                    bits.nextClearBit(from),
                    bits.previousSetBit(from),
                    bits.length(),
                    bits.cardinality(),
                    bits.isEmpty(),
                    bits.stream().sum());
        });
    }

    private void tryValues() {
        repeat(
                "streams",
                n -> IntStream.range(0, n)
                        .boxed()
                        .flatMap(m -> Stream.of(m, m / 2))
                        .skip(n % 4)
                        .limit(40)
                        .filter(m -> m % 7 != 0)
                        .collect(Collectors.groupingBy(m -> m % 3, TreeMap::new, Collectors.counting())));
        repeat(
                "BigInteger",
                n -> BigInteger.valueOf(random.nextLong())
                        .shiftLeft(n)
                        .divide(BigInteger.valueOf(n + 1))
                        .shiftRight(n / 2)
                        .longValue());
        repeat(
                "Duration",
                n -> Duration.ofNanos(random.nextLong() >> (8 + n / 2))
                        .plusMillis(n)
                        .dividedBy(n + 1)
                        .toNanos());
        repeat("ByteBuffer", n -> {
            ByteBuffer buffer = ByteBuffer.allocate(32)
                    .putLong(random.nextLong())
                    .putShort((short) -n)
                    .putInt(n % 9 + 10, -n)
                    .putDouble(n);
            return buffer.flip().position(n % 5).slice().getLong()
                    + Base64.getUrlEncoder().withoutPadding().encodeToString(Arrays.copyOf(buffer.array(), n % 32));
        });
        repeat("text", n -> {
            StringBuilder text = new StringBuilder(" ");
            random.ints(n % 9, 0, 6)
                    .forEach(
                            kind -> text.appendCodePoint("a é語🙂\t".codePoints().toArray()[kind]));
            String stripped = text.toString().strip();
            return List.of(
                    stripped,
                    stripped.codePointCount(0, stripped.length()),
                    stripped.compareTo("a語"),
                    Arrays.toString(stripped.getBytes(StandardCharsets.UTF_8)));
        });
    }

    /** Each step gets a small random number. */
    private void repeat(String name, IntFunction<Object> step) {
        long hash = 0;
        for (int i = 0; i < STEPS; i++) {
            hash = 31 * hash + String.valueOf(step.apply(random.nextInt(64))).hashCode();
        }
        random.setSeed(lines.size());
        lines.add(name + " " + hash);
    }
}
