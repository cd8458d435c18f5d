package dev.sidestep.movement.internal.doom.map;

import static dev.sidestep.movement.internal.doom.map.Blockmap.CELL_SHIFT;

import dev.sidestep.ecs.Fixed;
import dev.sidestep.movement.level.Line;
import java.util.Arrays;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** Makes the blockmap of a level that has none, as map tools do: with a margin, and a 0 at the head of each list. */
final class BlockmapBuilder {
    /** Any further, and the edge of a box that steps at the outer wall overflows, and the wall is not found. */
    private static final int MAX_SPAN_UNITS = 32_500;

    private static final int MARGIN = 8 * Fixed.ONE;

    private final int originX;
    private final int originY;
    private final int columns;
    private final int rows;

    private BlockmapBuilder(List<Line> lines) {
        IntSummaryStatistics x = lines.stream()
                .flatMapToInt(line -> IntStream.of(line.startX(), line.endX()))
                .summaryStatistics();
        IntSummaryStatistics y = lines.stream()
                .flatMapToInt(line -> IntStream.of(line.startY(), line.endY()))
                .summaryStatistics();
        long span = Math.max((long) x.getMax() - x.getMin(), (long) y.getMax() - y.getMin());
        checkReach(span, "across");
        checkReach(
                Math.max(Math.max(x.getMax(), y.getMax()), -(long) Math.min(x.getMin(), y.getMin())),
                "from the origin");
        originX = (x.getMin() & -Fixed.ONE) - MARGIN;
        originY = (y.getMin() & -Fixed.ONE) - MARGIN;
        columns = ((x.getMax() - originX) >> CELL_SHIFT) + 1;
        rows = ((y.getMax() - originY) >> CELL_SHIFT) + 1;
    }

    /** @throws IllegalArgumentException if the lines reach further than {@link #MAX_SPAN_UNITS} */
    static Blockmap make(List<Line> lines) {
        return new BlockmapBuilder(lines).fill(lines);
    }

    /** Visits each cell of a blockmap that a line passes through or ends on the edge of. */
    static void forEachCell(Blockmap blockmap, Line line, IntConsumer visitor) {
        forEachCell(blockmap.originX, blockmap.originY, blockmap.columns, blockmap.rows, line, visitor);
    }

    private static void checkReach(long distance, String where) {
        if (distance > (long) MAX_SPAN_UNITS * Fixed.ONE) {
            throw new IllegalArgumentException("the level is " + (distance >> Fixed.FRACTION_BITS) + " units " + where
                    + "; the Doom rules reach " + MAX_SPAN_UNITS);
        }
    }

    private Blockmap fill(List<Line> lines) {
        int cells = columns * rows;
        int[] next = new int[cells];
        lines.forEach(line -> forEachCell(originX, originY, columns, rows, line, cell -> next[cell]++));
        int[] starts = new int[cells];
        int words = 0;
        for (int cell = 0; cell < cells; cell++) {
            starts[cell] = words;
            words += next[cell] + 2;
            next[cell] = starts[cell] + 1;
        }
        int[] lists = new int[words];
        Arrays.fill(lists, Blockmap.END);
        for (int start : starts) {
            lists[start] = 0;
        }
        for (int i = 0; i < lines.size(); i++) {
            int number = i;
            forEachCell(originX, originY, columns, rows, lines.get(i), cell -> lists[next[cell]++] = number);
        }
        return new Blockmap(originX, originY, columns, rows, starts, lists, lines.size());
    }

    private static void forEachCell(int originX, int originY, int columns, int rows, Line line, IntConsumer visitor) {
        int startX = line.startX() - originX;
        int startY = line.startY() - originY;
        int dx = line.endX() - line.startX();
        int dy = line.endY() - line.startY();
        long west = Math.min(startX, (long) startX + dx);
        long east = Math.max(startX, (long) startX + dx);
        long lastColumn = Math.min(columns - 1, east >> CELL_SHIFT);
        for (long column = Math.max(0, (west - 1) >> CELL_SHIFT); column <= lastColumn; column++) {
            long entryX = Math.max(west, column << CELL_SHIFT);
            long exitX = Math.min(east, (column + 1) << CELL_SHIFT);
            long entryY = dx == 0 ? startY : startY + (entryX - startX) * dy / dx;
            long exitY = dx == 0 ? (long) startY + dy : startY + (exitX - startX) * dy / dx;
            long lastRow = Math.min(rows - 1, (Math.max(entryY, exitY) + 1) >> CELL_SHIFT);
            for (long row = Math.max(0, (Math.min(entryY, exitY) - 1) >> CELL_SHIFT); row <= lastRow; row++) {
                visitor.accept((int) (row * columns + column));
            }
        }
    }
}
