package dev.sidestep.netcode.internal.client.prediction;

import dev.sidestep.ecs.Fixed;
import java.util.Arrays;

/**
 * Tells whether a place is within reach of any predicted entity, in a time that does not depend on how many they are. Each
 * is listed in the buckets of a wrapping grid that its reach touches.
 */
final class Neighbourhood {
    private static final int SIDE_BITS = 5;
    private static final int SIDE_MASK = (1 << SIDE_BITS) - 1;
    private static final int END = 0;

    // A node of a bucket's chain.
    private static final int X = 0;
    private static final int Y = 1;
    private static final int NEXT = 2;
    private static final int BUCKET = 3;
    private static final int STRIDE = 4;

    private final long reach;
    private final int bucketShift;
    private final int[] firstNodes = new int[1 << (2 * SIDE_BITS)];
    private int[] nodes = new int[16 * STRIDE];
    private int length = STRIDE;

    /** @param reach in fixed point, along each axis */
    Neighbourhood(long reach) {
        this.reach = reach;
        bucketShift = Math.max(Fixed.FRACTION_BITS, Long.SIZE - Long.numberOfLeadingZeros(reach));
    }

    void clear() {
        for (; length > STRIDE; length -= STRIDE) {
            firstNodes[nodes[length - STRIDE + BUCKET]] = END;
        }
    }

    void add(int x, int y) {
        for (long row = (y - reach) >> bucketShift; row <= (y + reach) >> bucketShift; row++) {
            for (long column = (x - reach) >> bucketShift; column <= (x + reach) >> bucketShift; column++) {
                if (length == nodes.length) {
                    nodes = Arrays.copyOf(nodes, 2 * length);
                }
                int bucket = bucket(column, row);
                nodes[length + X] = x;
                nodes[length + Y] = y;
                nodes[length + NEXT] = firstNodes[bucket];
                nodes[length + BUCKET] = bucket;
                firstNodes[bucket] = length;
                length += STRIDE;
            }
        }
    }

    boolean reaches(long x, long y) {
        for (int node = firstNodes[bucket(x >> bucketShift, y >> bucketShift)];
                node != END;
                node = nodes[node + NEXT]) {
            if (Math.abs(x - nodes[node + X]) <= reach && Math.abs(y - nodes[node + Y]) <= reach) {
                return true;
            }
        }
        return false;
    }

    private static int bucket(long column, long row) {
        return ((int) row & SIDE_MASK) << SIDE_BITS | ((int) column & SIDE_MASK);
    }
}
