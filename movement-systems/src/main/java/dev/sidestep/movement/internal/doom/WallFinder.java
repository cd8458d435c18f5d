package dev.sidestep.movement.internal.doom;

import static dev.sidestep.movement.internal.doom.map.Blockmap.CELL_SHIFT;
import static dev.sidestep.movement.internal.doom.map.DoomMath.div;
import static dev.sidestep.movement.internal.doom.map.DoomMath.mul;

import dev.sidestep.ecs.Fixed;
import dev.sidestep.movement.internal.doom.map.Blockmap;
import dev.sidestep.movement.internal.doom.map.DoomLine;
import dev.sidestep.movement.internal.doom.map.DoomMap;
import dev.sidestep.movement.internal.doom.map.LineGrid;
import dev.sidestep.movement.internal.doom.map.Sides;
import dev.sidestep.movement.internal.geometry.Cylinder;
import org.jspecify.annotations.Nullable;

/**
 * Finds the wall that a blocked player slides along, with rays from the three leading corners of the box.
 *
 * <p>A line that is met twice gives the same fraction twice and the first stands, so lines need no visited mark.
 */
final class WallFinder {
    private static final int MAX_CELLS_PER_RAY = 64;
    private static final int SHORT_RAY = 16 * Fixed.ONE;
    private static final int WITHIN_CELL = (1 << CELL_SHIFT) - 1;
    private static final int TO_CELL_UNITS = CELL_SHIFT - Fixed.FRACTION_BITS;
    private static final int SLOPE_OF_IDLE_AXIS = 256 * Fixed.ONE;

    private final Blockmap blockmap;
    private final LineGrid grid;
    private final Player player;
    private @Nullable DoomLine nearest;
    private int fraction;

    WallFinder(DoomMap map, Player player) {
        blockmap = map.blockmap;
        grid = map.lines;
        this.player = player;
    }

    /** The first wall within the player's momentum, or null if the rays meet none. */
    @Nullable
    DoomLine find() {
        Cylinder body = player.body;
        int leadX = player.momentumX > 0 ? body.radius : -body.radius;
        int leadY = player.momentumY > 0 ? body.radius : -body.radius;
        nearest = null;
        fraction = Fixed.ONE + 1;
        cast(body.x + leadX, body.y + leadY);
        cast(body.x - leadX, body.y + leadY);
        cast(body.x + leadX, body.y - leadY);
        return nearest;
    }

    /** How much of the momentum lies before the wall last found, from 0 to {@link Fixed#ONE}. */
    int fraction() {
        return fraction;
    }

    private void cast(int cornerX, int cornerY) {
        int x = offCellEdge(cornerX, blockmap.originX);
        int y = offCellEdge(cornerY, blockmap.originY);
        int dx = cornerX + player.momentumX - x;
        int dy = cornerY + player.momentumY - y;
        int column = blockmap.column(x);
        int row = blockmap.row(y);
        int lastColumn = blockmap.column(x + dx);
        int lastRow = blockmap.row(y + dy);
        scan(grid.first(column, row), x, y, dx, dy);
        if (column == lastColumn && row == lastRow) {
            return;
        }

        int stepX = Integer.compare(lastColumn, column);
        int stepY = Integer.compare(lastRow, row);
        int inCellsX = (x - blockmap.originX) >> TO_CELL_UNITS;
        int inCellsY = (y - blockmap.originY) >> TO_CELL_UNITS;
        int risePerColumn = stepX == 0 ? SLOPE_OF_IDLE_AXIS : div(dy, Math.abs(dx));
        int runPerRow = stepY == 0 ? SLOPE_OF_IDLE_AXIS : div(dx, Math.abs(dy));
        int yAtNextColumn = inCellsY + mul(toCellEdge(inCellsX, stepX), risePerColumn);
        int xAtNextRow = inCellsX + mul(toCellEdge(inCellsY, stepY), runPerRow);
        for (int visited = 1; visited < MAX_CELLS_PER_RAY && (column != lastColumn || row != lastRow); visited++) {
            if (yAtNextColumn >> Fixed.FRACTION_BITS == row) {
                column += stepX;
                yAtNextColumn += risePerColumn;
            } else if (xAtNextRow >> Fixed.FRACTION_BITS == column) {
                row += stepY;
                xAtNextRow += runPerRow;
            } else {
                return;
            }
            scan(grid.first(column, row), x, y, dx, dy);
        }
    }

    private static int offCellEdge(int coordinate, int origin) {
        return ((coordinate - origin) & WITHIN_CELL) == 0 ? coordinate + Fixed.ONE : coordinate;
    }

    private static int toCellEdge(int inCells, int step) {
        int behind = inCells & (Fixed.ONE - 1);
        if (step == 0) {
            return Fixed.ONE;
        }
        return step > 0 ? Fixed.ONE - behind : behind;
    }

    private void scan(int first, int x, int y, int dx, int dy) {
        boolean isShort = dx <= SHORT_RAY && dx >= -SHORT_RAY && dy <= SHORT_RAY && dy >= -SHORT_RAY;
        DoomLine line;
        for (int entry = first; (line = grid.line(entry)) != null; entry++) {
            // Doom makes only one of the two side tests, so a short ray also hits a line's extension.
            boolean crossed = isShort
                    ? line.separates(x, y, x + dx, y + dy)
                    : Sides.raySeparates(line.x(), line.y(), line.x() + line.dx(), line.y() + line.dy(), x, y, dx, dy);
            if (crossed && stopsRay(line)) {
                int reached = fractionTo(line, x, y, dx, dy);
                if (reached >= 0 && reached < fraction) {
                    fraction = reached;
                    nearest = line;
                }
            }
        }
    }

    /** Doom never asks here if the line is solid, so the rays miss fences, as they miss things. */
    private boolean stopsRay(DoomLine line) {
        return line.twoSided()
                ? !player.fits(line.bottom(), line.top())
                : !line.hasBehind(player.body.x, player.body.y);
    }

    private static int fractionTo(DoomLine line, int x, int y, int dx, int dy) {
        int distance = mul((line.x() - x) >> 8, line.dy()) + mul((y - line.y()) >> 8, line.dx());
        int closing = mul(line.dy() >> 8, dx) - mul(line.dx() >> 8, dy);
        return closing == 0 ? 0 : div(distance, closing);
    }
}
