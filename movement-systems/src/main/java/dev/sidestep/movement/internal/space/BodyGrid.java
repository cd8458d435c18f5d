package dev.sidestep.movement.internal.space;

import dev.sidestep.ecs.Fixed;
import java.util.Arrays;

/**
 * The solid bodies of one simulation, by row, each listed in the cell that holds its centre. The grid wraps around, so
 * its size follows the number of rows rather than the level, and neighbouring cells stay neighbours in memory. Cells
 * are a few bodies wide, so that bodies which do not overlap make only short chains.
 */
public final class BodyGrid implements Prefetchable {
    private static final int NONE = -1;
    private static final int MIN_SIDE_BITS = 4;

    /** 32 units. With smaller cells a ray or a fast body would look into too many. */
    private static final int MIN_CELL_BITS = Fixed.FRACTION_BITS + 5;

    /** A cell is at least this many of the largest radius wide, until it is as large as the level's. */
    private static final int RADII_IN_CELL = 8;

    /** How far down a chain the prefetch goes. A crowd's chains are shared by many, and so are in the cache already. */
    static final int PREFETCH_DEPTH = 4;

    // A body's values lie together, so looking at a neighbour costs one cache line. The link comes first, so that a
    // body's number is also where to look up the next.
    private static final int NEXT = 0;
    private static final int X = 1;
    private static final int Y = 2;
    private static final int Z = 3;
    private static final int TOP = 4;
    private static final int RADIUS = 5;
    private static final int ENTITY_LOW = 6;
    private static final int ENTITY_HIGH = 7;
    private static final int STRIDE = 8;

    /** A body that is not listed has radius 0. */
    private int[] bodies = new int[0];

    /** By row, the body before it in its cell. Apart from the rest, since no search reads it. */
    private int[] previous = new int[0];

    private final Found ownUnvisited = new Found();
    private int[] firstInCell = {NONE};
    private int sideBits;
    private int cellBits = MIN_CELL_BITS;
    private int largestRadius;
    private int listed;

    /** Makes room for rows below {@code capacity}. */
    public void reserve(int capacity) {
        if (capacity * STRIDE <= bodies.length) {
            return;
        }
        bodies = Arrays.copyOf(bodies, capacity * STRIDE);
        previous = new int[capacity];
        sideBits = MIN_SIDE_BITS;
        while (1 << (2 * sideBits) < capacity) {
            sideBits++;
        }
        firstInCell = new int[1 << (2 * sideBits)];
        relink();
    }

    private void relink() {
        Arrays.fill(firstInCell, NONE);
        for (int body = 0; body < bodies.length; body += STRIDE) {
            if (radius(body) != 0) {
                link(body, cell(x(body), y(body)));
            }
        }
    }

    /** Lists a body, or brings it up to date. */
    public void put(int row, Cylinder shape) {
        if (shape.radius > largestRadius) {
            widenFor(shape.radius);
        }
        int body = row * STRIDE;
        int cell = cell(shape.x, shape.y);
        if (radius(body) == 0 || cell != cell(x(body), y(body))) {
            remove(row);
            link(body, cell);
            listed++;
        }
        bodies[body + X] = shape.x;
        bodies[body + Y] = shape.y;
        bodies[body + Z] = shape.z;
        bodies[body + TOP] = Fixed.saturate(shape.top());
        // A write to the column is not checked, and a 0 here would have the body listed twice.
        bodies[body + RADIUS] = Math.max(1, shape.radius);
        bodies[body + ENTITY_LOW] = (int) shape.entity;
        bodies[body + ENTITY_HIGH] = (int) (shape.entity >>> Integer.SIZE);
    }

    private void widenFor(int radius) {
        largestRadius = radius;
        int before = cellBits;
        while (cellBits < LevelGrid.CELL_BITS && (1 << cellBits) / RADII_IN_CELL < radius) {
            cellBits++;
        }
        if (cellBits != before) {
            relink();
        }
    }

    /** Unlists a body, if it is listed. */
    public void remove(int row) {
        int body = row * STRIDE;
        if (radius(body) == 0) {
            return;
        }
        int before = previous[row];
        int next = bodies[body + NEXT];
        if (before == NONE) {
            firstInCell[cell(x(body), y(body))] = next;
        } else {
            bodies[before + NEXT] = next;
        }
        if (next != NONE) {
            previous[next / STRIDE] = before;
        }
        bodies[body + RADIUS] = 0;
        listed--;
    }

    /** How many bodies are listed. */
    public int size() {
        return listed;
    }

    /** Adds the bodies that reach into a box, but for one, in no particular order. */
    public void gather(long west, long south, long east, long north, long ignoredEntity, Found found) {
        gather(west, south, east, north, ignoredEntity, found, ownUnvisited);
    }

    /** With the caller's own scratch list, so that several threads can search at once. */
    void gather(long west, long south, long east, long north, long ignoredEntity, Found found, Found unvisited) {
        unvisited.clear();
        addFirstOfCells(west, south, east, north, unvisited);
        for (int i = 0; i < unvisited.size(); i++) {
            int body = unvisited.get(i);
            addIfListed(bodies[body + NEXT], unvisited);
            long x = x(body);
            long y = y(body);
            int radius = radius(body);
            long outside = (x + radius - west) | (east - x + radius) | (y + radius - south) | (north - y + radius);
            long ignored = (entity(body) ^ ignoredEntity) - 1;
            found.addIf(body, Found.isNotNegative(outside | ignored));
        }
    }

    @Override
    public int prefetch(int[] x, int[] y, int count, int reach, Found scratch) {
        int wider = reach + largestRadius;
        for (int i = 0; i < count; i++) {
            scratch.add(cell(x[i] - wider, y[i] - wider));
            scratch.add(cell(x[i] + wider, y[i] - wider));
            scratch.add(cell(x[i] - wider, y[i] + wider));
            scratch.add(cell(x[i] + wider, y[i] + wider));
        }
        scratch.lookUpIn(firstInCell);
        scratch.dropNegatives();
        int sum = 0;
        // Level by level down the cells' chains.
        for (int depth = 0; depth < PREFETCH_DEPTH; depth++) {
            for (int i = 0; i < scratch.size(); i++) {
                sum += bodies[scratch.get(i) + NEXT] + bodies[scratch.get(i) + ENTITY_HIGH];
            }
            scratch.lookUpIn(bodies);
            scratch.dropNegatives();
        }
        return sum;
    }

    /** Adds the first body of each cell from which one could reach into a box. */
    private void addFirstOfCells(long west, long south, long east, long north, Found found) {
        int firstColumn = (int) ((west - largestRadius) >> cellBits);
        int firstRow = (int) ((south - largestRadius) >> cellBits);
        // At most once round, so that no body is found twice.
        int lastColumn = Math.min((int) ((east + largestRadius) >> cellBits), firstColumn + (1 << sideBits) - 1);
        int lastRow = Math.min((int) ((north + largestRadius) >> cellBits), firstRow + (1 << sideBits) - 1);
        if (((lastColumn - firstColumn) | (lastRow - firstRow)) <= 1) {
            // Nearly every box: one or two cells each way, with no loop whose end could be mispredicted.
            int oneColumn = lastColumn - firstColumn - 1;
            int oneRow = lastRow - firstRow - 1;
            addIfListed(firstInCell[wrap(firstColumn, firstRow)], found);
            addIfListed(firstInCell[wrap(lastColumn, firstRow)] | oneColumn, found);
            addIfListed(firstInCell[wrap(firstColumn, lastRow)] | oneRow, found);
            addIfListed(firstInCell[wrap(lastColumn, lastRow)] | oneColumn | oneRow, found);
            return;
        }
        for (int row = firstRow; row <= lastRow; row++) {
            for (int column = firstColumn; column <= lastColumn; column++) {
                addIfListed(firstInCell[wrap(column, row)], found);
            }
        }
    }

    private static void addIfListed(int body, Found found) {
        found.addIf(body, Found.isNotNegative(body));
    }

    public int x(int body) {
        return bodies[body + X];
    }

    public int y(int body) {
        return bodies[body + Y];
    }

    int z(int body) {
        return bodies[body + Z];
    }

    int top(int body) {
        return bodies[body + TOP];
    }

    public int radius(int body) {
        return bodies[body + RADIUS];
    }

    long entity(int body) {
        return ((long) bodies[body + ENTITY_HIGH] << Integer.SIZE) | Integer.toUnsignedLong(bodies[body + ENTITY_LOW]);
    }

    void read(int body, Cylinder shape) {
        shape.set(entity(body), x(body), y(body), z(body), radius(body), top(body) - z(body));
    }

    private void link(int body, int cell) {
        int next = firstInCell[cell];
        bodies[body + NEXT] = next;
        previous[body / STRIDE] = NONE;
        if (next != NONE) {
            previous[next / STRIDE] = body;
        }
        firstInCell[cell] = body;
    }

    private int cell(int x, int y) {
        return wrap(x >> cellBits, y >> cellBits);
    }

    private int wrap(int column, int row) {
        int mask = (1 << sideBits) - 1;
        return ((row & mask) << sideBits) | (column & mask);
    }
}
