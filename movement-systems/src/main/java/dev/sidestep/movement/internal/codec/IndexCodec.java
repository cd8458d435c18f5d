package dev.sidestep.movement.internal.codec;

import static dev.sidestep.movement.internal.doom.map.NodeTree.NODE_INTS;

import dev.sidestep.movement.internal.doom.map.Blockmap;
import dev.sidestep.movement.internal.doom.map.NodeTree;
import dev.sidestep.movement.internal.doom.map.StoredIndexes;
import dev.sidestep.movement.level.Level;
import java.util.function.Supplier;

/** The blockmap and the nodes of a map file, each after a flag that says whether it is there. */
final class IndexCodec {
    private static final int END_OF_LIST = 0;
    private static final int LINE_ZERO = 1;
    private static final int FIRST_DIFFERENCE = 2;

    private IndexCodec() {}

    static void write(Encoder out, StoredIndexes indexes) {
        Blockmap blockmap = indexes.blockmap();
        out.flag(blockmap != null);
        if (blockmap != null) {
            writeBlockmap(out, blockmap);
        }
        NodeTree nodes = indexes.nodes();
        out.flag(nodes != null);
        if (nodes != null) {
            writeNodes(out, nodes);
        }
    }

    static StoredIndexes read(Decoder in, Level level) {
        return new StoredIndexes(
                in.flag() ? readBlockmap(in, level.lines().size()) : null,
                in.flag() ? readNodes(in, level.sectors().size()) : null);
    }

    private static void writeBlockmap(Encoder out, Blockmap blockmap) {
        out.fixed(blockmap.originX);
        out.fixed(blockmap.originY);
        out.unsigned(blockmap.columns);
        out.unsigned(blockmap.rows);
        int lastStart = 0;
        for (int start : blockmap.listStarts) {
            out.signed(start - lastStart);
            lastStart = start;
        }
        out.unsigned(blockmap.lists.length);
        int lastLine = 0;
        for (int word : blockmap.lists) {
            if (word > 0) {
                out.unsigned(FIRST_DIFFERENCE + Encoder.zigzag(word - lastLine));
                lastLine = word;
            } else {
                out.unsigned(word == 0 ? LINE_ZERO : END_OF_LIST);
            }
        }
    }

    private static Blockmap readBlockmap(Decoder in, int lineCount) {
        int originX = in.fixed();
        int originY = in.fixed();
        int columns = in.upTo(Blockmap.MAX_CELLS, "the number of blockmap columns");
        int rows = in.upTo(Blockmap.MAX_CELLS, "the number of blockmap rows");
        int[] starts = new int[checked("the blockmap", () -> Blockmap.cellCount(columns, rows))];
        int lastStart = 0;
        for (int cell = 0; cell < starts.length; cell++) {
            lastStart += in.signed();
            starts[cell] = lastStart;
        }
        int[] lists = new int[in.count(Blockmap.MAX_STORED_WORDS, "blockmap words")];
        int lastLine = 0;
        for (int i = 0; i < lists.length; i++) {
            long code = in.unsigned();
            if (code == END_OF_LIST) {
                lists[i] = Blockmap.END;
            } else if (code != LINE_ZERO) {
                lastLine += Decoder.unzigzag(code - FIRST_DIFFERENCE);
                lists[i] = lastLine;
            }
        }
        return checked("the blockmap", () -> new Blockmap(originX, originY, columns, rows, starts, lists, lineCount));
    }

    /** A branch to a node is written as a distance, which is short: builders store a node right after its children. */
    private static void writeNodes(Encoder out, NodeTree tree) {
        int[] nodes = tree.nodes;
        out.unsigned(nodes.length / NODE_INTS);
        out.signed(tree.root);
        for (int i = 0; i < nodes.length; i++) {
            if (i % NODE_INTS < NodeTree.FRONT) {
                out.fixed(nodes[i]);
            } else {
                out.unsigned(
                        nodes[i] < 0 ? (long) ~nodes[i] << 1 : (Encoder.zigzag(i / NODE_INTS - nodes[i]) << 1) | 1);
            }
        }
    }

    private static NodeTree readNodes(Decoder in, int sectorCount) {
        int[] nodes = new int[in.count(NodeTree.MAX_NODES, "nodes") * NODE_INTS];
        int root = in.signed();
        for (int i = 0; i < nodes.length; i++) {
            if (i % NODE_INTS < NodeTree.FRONT) {
                nodes[i] = in.fixed();
            } else {
                int code = in.upTo(Integer.MAX_VALUE, "a branch");
                nodes[i] = (code & 1) == 0 ? ~(code >> 1) : i / NODE_INTS - Decoder.unzigzag(code >> 1);
            }
        }
        return checked("the node tree", () -> new NodeTree(nodes, root, sectorCount));
    }

    private static <T> T checked(String subject, Supplier<T> maker) {
        try {
            return maker.get();
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(subject + " " + e.getMessage(), e);
        }
    }
}
