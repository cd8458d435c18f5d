package dev.sidestep.netcode.internal.server;

import java.util.Arrays;

/** Where a frame's encodings are, by track and key. A track that no client sees costs it one int. */
final class SpanCache {
    static final long ABSENT = Long.MIN_VALUE;

    /** A track keeps no more encodings than this, so that a search stays cheaper than encoding. */
    private static final int MAX_PER_TRACK = 16;

    private static final int NO_NODE = 0;

    /** By track, the first of a chain of nodes. The encoding that most clients need mostly comes first. */
    private int[] firstNodes = new int[0];

    /** A node is two longs: the next node above its key, and then its span. */
    private long[] nodes = new long[256];

    private int nodesLength;

    void reset(int trackCount) {
        if (firstNodes.length < trackCount) {
            firstNodes = new int[Track.roomFor(trackCount)];
        }
        Arrays.fill(firstNodes, NO_NODE);
        nodesLength = NO_NODE + 2;
    }

    long find(int track, int key) {
        for (int node = firstNodes[track]; node != NO_NODE; node = next(node)) {
            if ((int) nodes[node] == key) {
                return nodes[node + 1];
            }
        }
        return ABSENT;
    }

    void add(int track, int key, long span) {
        int last = NO_NODE;
        int length = 0;
        for (int node = firstNodes[track]; node != NO_NODE; node = next(node)) {
            last = node;
            length++;
        }
        if (length == MAX_PER_TRACK) {
            return;
        }
        if (nodesLength == nodes.length) {
            nodes = Arrays.copyOf(nodes, 2 * nodesLength);
        }
        if (last == NO_NODE) {
            firstNodes[track] = nodesLength;
        } else {
            nodes[last] |= (long) nodesLength << Integer.SIZE;
        }
        nodes[nodesLength++] = key;
        nodes[nodesLength++] = span;
    }

    private int next(int node) {
        return (int) (nodes[node] >>> Integer.SIZE);
    }
}
