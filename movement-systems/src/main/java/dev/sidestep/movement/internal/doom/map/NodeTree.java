package dev.sidestep.movement.internal.doom.map;

import dev.sidestep.ecs.Fixed;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A map's own binary space partition, which gives every point a sector, inside the map or not. A <em>branch</em> is the
 * number of a node, or the complement of the number of a sector. Immutable.
 */
public final class NodeTree {
    /** Ints in a node: x, y, dx and dy of the partition in fixed point, then the front and back branches. */
    public static final int NODE_INTS = 6;

    /** The most nodes: a map file numbers them in 15 bits. */
    public static final int MAX_NODES = 1 << 15;

    /** Where in a node its branches start. */
    public static final int FRONT = 4;

    static final int BACK = 5;

    private static final int MAX_SHORTCUT_DEPTH = 32;

    public final int[] nodes;
    public final int root;

    /**
     * Takes over the array.
     *
     * @param root the branch to start from
     * @throws IllegalArgumentException if a branch leads nowhere or back to itself
     */
    public NodeTree(int[] nodes, int root, int sectorCount) {
        this.nodes = nodes;
        this.root = root;
        int count = nodes.length / NODE_INTS;
        if (count > MAX_NODES) {
            throw new IllegalArgumentException("has " + count + " entries; the limit is " + MAX_NODES);
        }
        checkBranch(root, count, sectorCount);
        int[] parents = new int[count];
        for (int node = 0; node < count; node++) {
            for (int side = FRONT; side <= BACK; side++) {
                int branch = nodes[node * NODE_INTS + side];
                checkBranch(branch, count, sectorCount);
                if (branch >= 0) {
                    parents[branch]++;
                }
            }
        }
        refuseCycles(parents);
    }

    /** The sector at a point, searching from {@link #root} or from a {@link #branchHolding} the point. */
    int sectorAt(int from, int x, int y) {
        int branch = from;
        while (branch >= 0) {
            int at = branch * NODE_INTS;
            boolean behind = Sides.behindPartition(x, y, nodes[at], nodes[at + 1], nodes[at + 2], nodes[at + 3]);
            branch = nodes[at + (behind ? BACK : FRONT)];
        }
        return ~branch;
    }

    /** A deep branch that the search for every point of a square passes through. */
    int branchHolding(long west, long south, int size) {
        int branch = root;
        for (int depth = 0; branch >= 0 && depth < MAX_SHORTCUT_DEPTH; depth++) {
            int at = branch * NODE_INTS;
            int sides = clearSide(at, west, south)
                    + clearSide(at, west + size, south)
                    + clearSide(at, west, south + size)
                    + clearSide(at, west + size, south + size);
            if (Math.abs(sides) < 4) {
                break;
            }
            branch = nodes[at + (sides > 0 ? BACK : FRONT)];
        }
        return branch;
    }

    /** 1 behind a partition, -1 in front, and 0 where rounding or overflow might decide. */
    private int clearSide(int at, long x, long y) {
        long rx = x - nodes[at];
        long ry = y - nodes[at + 1];
        long cross = ry * (nodes[at + 2] >> Fixed.FRACTION_BITS) - rx * (nodes[at + 3] >> Fixed.FRACTION_BITS);
        boolean overflows = x != (int) x || y != (int) y || rx != (int) rx || ry != (int) ry;
        return overflows || Math.abs(cross) <= Fixed.ONE ? 0 : Long.signum(cross);
    }

    private static void checkBranch(int branch, int nodeCount, int sectorCount) {
        if (branch >= nodeCount) {
            throw new IllegalArgumentException("refers to node " + branch + ", but there are " + nodeCount);
        }
        if (~branch >= sectorCount) {
            throw new IllegalArgumentException("refers to sector " + ~branch + ", but there are " + sectorCount);
        }
    }

    /** Removes nodes without a parent until none is left, or only those on or below a cycle. */
    private void refuseCycles(int[] parents) {
        int[] orphans = new int[parents.length];
        int found = 0;
        for (int node = 0; node < parents.length; node++) {
            if (parents[node] == 0) {
                orphans[found++] = node;
            }
        }
        for (int removed = 0; removed < found; removed++) {
            for (int side = FRONT; side <= BACK; side++) {
                int child = nodes[orphans[removed] * NODE_INTS + side];
                if (child >= 0 && --parents[child] == 0) {
                    orphans[found++] = child;
                }
            }
        }
        if (found < parents.length) {
            throw new IllegalArgumentException("has a cycle: a node is its own descendant");
        }
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof NodeTree that && root == that.root && Arrays.equals(nodes, that.nodes);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(nodes);
    }
}
