package dev.sidestep.movement.internal.mesh;

import static dev.sidestep.movement.internal.mesh.BoxTree.BOX_STRIDE;
import static dev.sidestep.movement.internal.mesh.BoxTree.CHILDREN;

import dev.sidestep.movement.internal.geometry.Box;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Builds a {@link BoxTree} from the top, by the surface area heuristic over a few bins of the longest axis. */
final class BoxTreeBuilder {

    private static final int BINS = 8;

    /** Below this depth the items are simply halved, which bounds the time that any input can take. */
    private static final int MAX_CHOSEN_DEPTH = 20;

    final int[] order;

    /** Kept in the same order, so that each pass reads memory in a row. */
    private final int[] boxes;

    private int[] links = new int[16 * CHILDREN];
    private long[] corners = new long[2 * links.length];
    private int childCount;
    private final Box bounds = new Box();
    private final Box centres = new Box();
    private final Box[] bins = Stream.generate(Box::new).limit(BINS).toArray(Box[]::new);
    private final int[] binCounts = new int[BINS];
    private final double[] costsAbove = new double[BINS];

    // How a centre is put in a bin.
    private int axis;
    private long lowest;
    private double binsPerStep;

    BoxTreeBuilder(int[] boxes) {
        this.boxes = boxes.clone();
        order = IntStream.range(0, boxes.length / BOX_STRIDE).toArray();
        addNode(0, order.length, 0);
    }

    int[] links() {
        return Arrays.copyOf(links, childCount);
    }

    long[] corners() {
        return Arrays.copyOf(corners, 2 * childCount);
    }

    /** Shares some items among four children, and returns the number of the first. */
    private int addNode(int from, int to, int depth) {
        int first = childCount;
        childCount += CHILDREN;
        if (childCount > links.length) {
            links = Arrays.copyOf(links, 2 * childCount);
            corners = Arrays.copyOf(corners, 2 * links.length);
        }
        if (to - from <= CHILDREN) {
            for (int nth = 0; nth < CHILDREN; nth++) {
                fill(first + nth, from + nth, Math.min(to, from + nth + 1), depth);
            }
        } else {
            int middle = split(from, to, depth);
            fillPair(first, from, middle, depth);
            fillPair(first + 2, middle, to, depth);
        }
        return first;
    }

    private void fillPair(int child, int from, int to, int depth) {
        int middle = to - from <= CHILDREN ? to : split(from, to, depth);
        fill(child, from, middle, depth);
        fill(child + 1, middle, to, depth);
    }

    /** A child with no items is the first item again, in an empty box. */
    private void fill(int child, int from, int to, int depth) {
        bounds.clear();
        for (int item = from; item < to; item++) {
            bounds.add(boxes, item * BOX_STRIDE);
        }
        corners[2 * child] = PackedCorner.low(bounds);
        corners[2 * child + 1] = PackedCorner.high(bounds);
        int link = to - from > 1 ? addNode(from, to, depth + 1) : ~(from < to ? from : 0);
        links[child] = link;
    }

    /** Sorts items into two sides, and returns where the upper one starts. */
    private int split(int from, int to, int depth) {
        return depth < MAX_CHOSEN_DEPTH && chooseAxis(from, to)
                ? partition(from, to, cheapestCut(from, to))
                : (from + to) / 2;
    }

    /** Returns false if all the centres are in one place. */
    private boolean chooseAxis(int from, int to) {
        centres.clear();
        for (int item = from; item < to; item++) {
            centres.add(centre(item, 0), centre(item, 1), centre(item, 2));
        }
        long x = (long) centres.maxX - centres.minX;
        long y = (long) centres.maxY - centres.minY;
        long z = (long) centres.maxZ - centres.minZ;
        long longest = Math.max(x, Math.max(y, z));
        axis = longest == x ? 0 : longest == y ? 1 : 2;
        lowest = longest == x ? centres.minX : longest == y ? centres.minY : centres.minZ;
        binsPerStep = BINS / (longest + 1.0);
        return longest > 0;
    }

    /** The first bin of the upper side. The lowest centre and the highest are always on different sides. */
    private int cheapestCut(int from, int to) {
        Arrays.fill(binCounts, 0);
        for (Box bin : bins) {
            bin.clear();
        }
        for (int item = from; item < to; item++) {
            int bin = binOf(item);
            bins[bin].add(boxes, item * BOX_STRIDE);
            binCounts[bin]++;
        }
        bounds.clear();
        for (int bin = BINS - 1, count = 0; bin > 0; bin--) {
            bounds.add(bins[bin]);
            count += binCounts[bin];
            costsAbove[bin] = count == 0 ? Double.POSITIVE_INFINITY : count * bounds.halfArea();
        }
        bounds.clear();
        int cheapest = 1;
        double leastCost = Double.POSITIVE_INFINITY;
        for (int cut = 1, count = 0; cut < BINS; cut++) {
            bounds.add(bins[cut - 1]);
            count += binCounts[cut - 1];
            double cost = count * bounds.halfArea() + costsAbove[cut];
            if (cost < leastCost) {
                leastCost = cost;
                cheapest = cut;
            }
        }
        return cheapest;
    }

    private int partition(int from, int to, int cut) {
        int middle = from;
        for (int item = from; item < to; item++) {
            if (binOf(item) < cut) {
                swap(order, item, middle, 1);
                swap(boxes, item, middle++, BOX_STRIDE);
            }
        }
        return middle;
    }

    private static void swap(int[] array, int one, int other, int stride) {
        for (int i = 0; i < stride; i++) {
            int value = array[one * stride + i];
            array[one * stride + i] = array[other * stride + i];
            array[other * stride + i] = value;
        }
    }

    private int binOf(int item) {
        return (int) ((centre(item, axis) - lowest) * binsPerStep);
    }

    private int centre(int item, int alongAxis) {
        int at = item * BOX_STRIDE + alongAxis;
        return (boxes[at] >> 1) + (boxes[at + 3] >> 1);
    }
}
