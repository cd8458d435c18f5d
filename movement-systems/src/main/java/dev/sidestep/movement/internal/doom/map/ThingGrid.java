package dev.sidestep.movement.internal.doom.map;

import static dev.sidestep.movement.internal.doom.map.Blockmap.CELL_SHIFT;

import dev.sidestep.ecs.Fixed;
import dev.sidestep.movement.internal.Ints;
import dev.sidestep.movement.level.Thing;
import java.util.List;
import java.util.function.IntConsumer;

/** The solid things, listed in every blockmap cell from which they can block a player. Immutable. */
public final class ThingGrid {
    private static final int MAX_BODY_RADIUS = 64 * Fixed.ONE;

    private final Blockmap blockmap;
    private final int[] starts;
    private final Thing[] entries;

    ThingGrid(List<Thing> things, Blockmap blockmap) {
        this.blockmap = blockmap;
        List<Thing> inGrid = things.stream()
                .filter(thing -> blockmap.covers(thing.x(), thing.y()))
                .toList();
        starts = new int[blockmap.listStarts.length + 1];
        inGrid.forEach(thing -> forEachCell(thing, cell -> starts[cell]++));
        for (int cell = 1; cell < starts.length; cell++) {
            starts[cell] += starts[cell - 1];
        }
        entries = new Thing[starts[starts.length - 1]];
        inGrid.forEach(thing -> forEachCell(thing, cell -> entries[--starts[cell]] = thing));
    }

    public boolean isEmpty() {
        return entries.length == 0;
    }

    /** The cell that lists every thing within reach of a player centred on (x, y). */
    public int cellAt(int x, int y) {
        return blockmap.cell(nearest(blockmap.column(x), blockmap.columns), nearest(blockmap.row(y), blockmap.rows));
    }

    /** Where a cell's things start. They run up to the start of the next cell's. */
    public int first(int cell) {
        return starts[cell];
    }

    public Thing thing(int entry) {
        return entries[entry];
    }

    private void forEachCell(Thing thing, IntConsumer visitor) {
        long reach = (long) thing.radius() + MAX_BODY_RADIUS;
        int x = thing.x() - blockmap.originX;
        int y = thing.y() - blockmap.originY;
        int lastColumn = nearest((int) ((x + reach) >> CELL_SHIFT), blockmap.columns);
        int lastRow = nearest((int) ((y + reach) >> CELL_SHIFT), blockmap.rows);
        for (int column = Math.max(0, (int) ((x - reach) >> CELL_SHIFT)); column <= lastColumn; column++) {
            for (int row = Math.max(0, (int) ((y - reach) >> CELL_SHIFT)); row <= lastRow; row++) {
                visitor.accept(blockmap.cell(column, row));
            }
        }
    }

    /** A thing at the rim also blocks players who are just outside the grid. */
    private static int nearest(int index, int count) {
        return Ints.clamp(index, 0, count - 1);
    }
}
