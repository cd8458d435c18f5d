package dev.sidestep.movement.internal.doom.map;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidestep.ecs.Fixed;
import dev.sidestep.movement.internal.level.LevelParts;
import dev.sidestep.movement.level.Line;
import dev.sidestep.movement.level.Sector;
import java.awt.geom.Rectangle2D;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class IndexesTest {
    private static final int CELL = 128 * Fixed.ONE;

    /** Partitions and points crowd around the corners of cells, where rounding decides. */
    @Property(seed = "6", tries = 300)
    void startingFromACellsBranchFindsTheSameSectorAsStartingFromTheRoot(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        int count = 15;
        int[] nodes = new int[count * NodeTree.NODE_INTS];
        for (int node = 0; node < count; node++) {
            int at = node * NodeTree.NODE_INTS;
            int far = random.nextInt(8) == 0 ? 32000 * Fixed.ONE : 0;
            nodes[at] = random.nextInt(5) * CELL - far;
            nodes[at + 1] = random.nextInt(5) * CELL;
            nodes[at + 2] = random.nextInt(-3, 4) * Fixed.ONE;
            nodes[at + 3] = random.nextInt(-3, 4) * Fixed.ONE;
            for (int side = 0; side < 2; side++) {
                int child = 2 * node + 1 + side;
                nodes[at + NodeTree.FRONT + side] = child < count ? child : ~(child - count);
            }
        }
        NodeTree tree = new NodeTree(nodes, 0, count + 1);
        SectorFinder finder = SectorFinder.of(tree, new Blockmap(0, 0, 8, 8, new int[64], new int[] {Blockmap.END}, 1));

        for (int i = 0; i < 200; i++) {
            int x = random.nextInt(-1, 10) * CELL + random.nextInt(-2, 3);
            int y = random.nextInt(-1, 10) * CELL + random.nextInt(-2, 3);
            assertThat(finder.sectorAt(x, y)).isEqualTo(tree.sectorAt(tree.root, x, y));
        }
    }

    @Property(seed = "7", tries = 50)
    void aMadeBlockmapListsEachLineInTheCellsItTouchesAndNoOthers(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        List<Line> lines = Stream.generate(() ->
                        random.ints(4, -60, 60).map(n -> n * 8 * Fixed.ONE).toArray())
                .map(at -> LevelParts.line(at[0], at[1], at[2], at[3], 0, Sector.NONE, true, false, 0))
                .limit(10)
                .toList();
        Blockmap blockmap = BlockmapBuilder.make(lines);

        for (int cell = 0; cell < blockmap.listStarts.length; cell++) {
            double west = blockmap.originX + (double) (cell % blockmap.columns) * CELL;
            int row = cell / blockmap.columns;
            Rectangle2D square = new Rectangle2D.Double(west, blockmap.originY + (double) row * CELL, CELL, CELL);
            List<Line> listed = Arrays.stream(blockmap.lists, blockmap.listStarts[cell] + 1, blockmap.lists.length)
                    .takeWhile(word -> word != Blockmap.END)
                    .mapToObj(lines::get)
                    .toList();
            assertThat(listed)
                    .isEqualTo(lines.stream()
                            .filter(line ->
                                    square.intersectsLine(line.startX(), line.startY(), line.endX(), line.endY()))
                            .toList());
        }
    }
}
