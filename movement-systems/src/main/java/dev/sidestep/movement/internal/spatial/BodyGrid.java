package dev.sidestep.movement.internal.spatial;

import dev.sidestep.ecs.Fixed;
import dev.sidestep.movement.internal.geometry.Cylinder;
import java.util.Arrays;

/**
 * The solid bodies of one simulation, by row, each listed in the tile that holds its centre. The grid wraps around, so
 * its size follows the number of rows rather than the level, and neighbouring tiles stay neighbours in memory. Tiles
 * are a few bodies wide, so that bodies which do not overlap make only short chains.
 */
public final class BodyGrid implements Prefetchable {
    private static final int NONE = -1;
    private static final int MIN_SIDE_BITS = 4;

    /** 32 units. With smaller tiles a ray or a fast body would look into too many. */
    private static final int MIN_TILE_BITS = Fixed.FRACTION_BITS + 5;

    /** A tile is at least this many of the largest radius wide, until it is as large as the level's. */
    private static final int RADII_IN_TILE = 8;

    /** How far down a chain the prefetch goes. A crowd's chains are shared by many, and so are in the cache already. */
    static final int PREFETCH_DEPTH = 4;

    // A body's values lie together, so looking at a neighbour costs one cache line. A body is known by the offset
    // of its first value, which is the link to the next body in its tile.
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

    /** By row, the body before it in its tile. Apart from the rest, since no search reads it. */
    private int[] previous = new int[0];

    private final CandidateList ownUnvisited = new CandidateList();
    private int[] firstInTile = {NONE};
    private int sideBits;
    private int tileBits = MIN_TILE_BITS;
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
        firstInTile = new int[1 << (2 * sideBits)];
        relink();
    }

    private void relink() {
        Arrays.fill(firstInTile, NONE);
        for (int body = 0; body < bodies.length; body += STRIDE) {
            if (radius(body) != 0) {
                link(body, tile(x(body), y(body)));
            }
        }
    }

    /** Lists a body, or brings it up to date. */
    public void put(int row, Cylinder shape) {
        if (shape.radius > largestRadius) {
            widenFor(shape.radius);
        }
        int body = row * STRIDE;
        int tile = tile(shape.x, shape.y);
        if (radius(body) == 0 || tile != tile(x(body), y(body))) {
            remove(row);
            link(body, tile);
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
        int before = tileBits;
        while (tileBits < LevelGrid.TILE_BITS && (1 << tileBits) / RADII_IN_TILE < radius) {
            tileBits++;
        }
        if (tileBits != before) {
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
            firstInTile[tile(x(body), y(body))] = next;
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
    public void gather(long west, long south, long east, long north, long ignoredEntity, CandidateList found) {
        gather(west, south, east, north, ignoredEntity, found, ownUnvisited);
    }

    /** With the caller's own scratch list, so that several threads can search at once. */
    public void gather(
            long west,
            long south,
            long east,
            long north,
            long ignoredEntity,
            CandidateList found,
            CandidateList unvisited) {
        unvisited.clear();
        addFirstOfTiles(west, south, east, north, unvisited);
        for (int i = 0; i < unvisited.size(); i++) {
            int body = unvisited.get(i);
            addIfListed(bodies[body + NEXT], unvisited);
            long x = x(body);
            long y = y(body);
            int radius = radius(body);
            long outside = (x + radius - west) | (east - x + radius) | (y + radius - south) | (north - y + radius);
            long ignored = (entity(body) ^ ignoredEntity) - 1;
            found.addIf(body, CandidateList.isNotNegative(outside | ignored));
        }
    }

    @Override
    public int prefetch(int[] x, int[] y, int count, int reach, CandidateList scratch) {
        int wider = reach + largestRadius;
        for (int i = 0; i < count; i++) {
            scratch.add(tile(x[i] - wider, y[i] - wider));
            scratch.add(tile(x[i] + wider, y[i] - wider));
            scratch.add(tile(x[i] - wider, y[i] + wider));
            scratch.add(tile(x[i] + wider, y[i] + wider));
        }
        scratch.lookUpIn(firstInTile);
        scratch.dropNegatives();
        int sum = 0;
        // Breadth first, so that the loads of one step do not depend on each other.
        for (int depth = 0; depth < PREFETCH_DEPTH; depth++) {
            for (int i = 0; i < scratch.size(); i++) {
                sum += bodies[scratch.get(i) + NEXT] + bodies[scratch.get(i) + ENTITY_HIGH];
            }
            scratch.lookUpIn(bodies);
            scratch.dropNegatives();
        }
        return sum;
    }

    /** Adds the first body of each tile from which one could reach into a box. */
    private void addFirstOfTiles(long west, long south, long east, long north, CandidateList found) {
        int firstTileX = (int) ((west - largestRadius) >> tileBits);
        int firstTileY = (int) ((south - largestRadius) >> tileBits);
        // At most once round, so that no body is found twice.
        int lastTileX = Math.min((int) ((east + largestRadius) >> tileBits), firstTileX + (1 << sideBits) - 1);
        int lastTileY = Math.min((int) ((north + largestRadius) >> tileBits), firstTileY + (1 << sideBits) - 1);
        if (((lastTileX - firstTileX) | (lastTileY - firstTileY)) <= 1) {
            // Nearly every box: one or two tiles each way, with no loop whose end could be mispredicted.
            int oneTileX = lastTileX - firstTileX - 1;
            int oneTileY = lastTileY - firstTileY - 1;
            addIfListed(firstInTile[wrap(firstTileX, firstTileY)], found);
            addIfListed(firstInTile[wrap(lastTileX, firstTileY)] | oneTileX, found);
            addIfListed(firstInTile[wrap(firstTileX, lastTileY)] | oneTileY, found);
            addIfListed(firstInTile[wrap(lastTileX, lastTileY)] | oneTileX | oneTileY, found);
            return;
        }
        for (int tileY = firstTileY; tileY <= lastTileY; tileY++) {
            for (int tileX = firstTileX; tileX <= lastTileX; tileX++) {
                addIfListed(firstInTile[wrap(tileX, tileY)], found);
            }
        }
    }

    private static void addIfListed(int body, CandidateList found) {
        found.addIf(body, CandidateList.isNotNegative(body));
    }

    public int x(int body) {
        return bodies[body + X];
    }

    public int y(int body) {
        return bodies[body + Y];
    }

    public int z(int body) {
        return bodies[body + Z];
    }

    public int top(int body) {
        return bodies[body + TOP];
    }

    public int radius(int body) {
        return bodies[body + RADIUS];
    }

    public long entity(int body) {
        return ((long) bodies[body + ENTITY_HIGH] << Integer.SIZE) | Integer.toUnsignedLong(bodies[body + ENTITY_LOW]);
    }

    public void read(int body, Cylinder shape) {
        shape.set(entity(body), x(body), y(body), z(body), radius(body), top(body) - z(body));
    }

    private void link(int body, int tile) {
        int next = firstInTile[tile];
        bodies[body + NEXT] = next;
        previous[body / STRIDE] = NONE;
        if (next != NONE) {
            previous[next / STRIDE] = body;
        }
        firstInTile[tile] = body;
    }

    private int tile(int x, int y) {
        return wrap(x >> tileBits, y >> tileBits);
    }

    private int wrap(int tileX, int tileY) {
        int mask = (1 << sideBits) - 1;
        return ((tileY & mask) << sideBits) | (tileX & mask);
    }
}
