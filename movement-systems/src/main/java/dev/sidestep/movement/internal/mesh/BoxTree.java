package dev.sidestep.movement.internal.mesh;

import dev.sidestep.movement.internal.Limits;
import dev.sidestep.movement.internal.geometry.Box;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A bounding volume hierarchy with four children to a node. It renumbers the items, so that near ones lie together. It is
 * searched breadth first, which needs no branch on whether a box is met: such a branch is mispredicted too often. Items always
 * come in the same order, whatever is searched for. Immutable.
 */
final class BoxTree {
    static final int BOX_STRIDE = 6;
    static final int CHILDREN = 4;

    /** One searcher's scratch space, and the items that it found. */
    static final class Search {
        int[] items = new int[256];
        int itemCount;
        private int[] queue = new int[256];
    }

    /** For each item's number here, the number that it was given with. */
    final int[] order;

    /** For each child: where its own children start, or the complement of its number if it is an item. The root's come first. */
    private final int[] links;

    /** For each child, the low and the high corner of its box. */
    private final long[] corners;

    /** @param boxes six numbers for each item, as {@link Box#write} puts them */
    BoxTree(int[] boxes) {
        BoxTreeBuilder builder = new BoxTreeBuilder(boxes);
        order = builder.order;
        links = builder.links();
        corners = builder.corners();
    }

    /** Lists the items that meet a box, or nearly do. */
    void gather(Box box, Search search) {
        gather(box, null, search);
    }

    /** The same for those that a segment in that box passes, if there is one. */
    void gather(Box box, @Nullable Segment segment, Search search) {
        int[] queue = search.queue;
        int[] items = search.items;
        int queued = order.length == 0 ? 0 : 1;
        int found = 0;
        long low = PackedCorner.low(box);
        long high = PackedCorner.high(box);
        queue[0] = 0;
        for (int i = 0; i < queued && found < Limits.MAX_NEAR_TRIANGLES; i++) {
            if (queued + CHILDREN > queue.length || found + CHILDREN > items.length) {
                queue = search.queue = Arrays.copyOf(queue, Math.max(queue.length, 2 * queued));
                items = search.items = Arrays.copyOf(items, Math.max(items.length, 2 * found));
            }
            int first = queue[i];
            for (int nth = 0; nth < CHILDREN; nth++) {
                int link = links[first + nth];
                int isItem = link >>> (Integer.SIZE - 1);
                int isMet = meets(first + nth, low, high, segment);
                queue[queued] = link;
                queued += isMet & ~isItem;
                items[found] = ~link;
                found += isMet & isItem;
            }
        }
        search.itemCount = found;
    }

    /** 1 if the query meets a child's box, and otherwise 0. */
    private int meets(int child, long low, long high, @Nullable Segment segment) {
        long childLow = corners[2 * child];
        long childHigh = corners[2 * child + 1];
        int meetsBox = PackedCorner.meet(low, high, childLow, childHigh);
        return segment == null || (meetsBox == 1 && segment.meets(childLow, childHigh)) ? meetsBox : 0;
    }
}
