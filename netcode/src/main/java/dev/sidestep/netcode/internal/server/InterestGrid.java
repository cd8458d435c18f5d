package dev.sidestep.netcode.internal.server;

import java.util.Arrays;
import java.util.List;
import org.agrona.collections.IntArrayList;

/**
 * Finds the entities near a point. They are sorted afresh each frame into a grid that wraps around, so its size follows
 * their number and not the extent of the level.
 */
final class InterestGrid {
    /** Places are in 256ths of a unit here, so that the square of any distance fits a long. */
    static final int DROPPED_BITS = 8;

    private static final int MAX_RADIUS = 1 << (Integer.SIZE - DROPPED_BITS + 1);

    /** A query spans at most six cells each way, and must not meet the same one twice. */
    private static final int MIN_SIDE_BITS = 3;

    /** The indexes of the tracks that are considered for every client wherever it is. */
    final IntArrayList everywhere = new IntArrayList();

    private final int radius;
    private final int cellShift;
    private int sideBits;
    private int[] cellStarts = new int[0];
    private int[] xs = new int[0];
    private int[] ys = new int[0];
    private int[] tracks = new int[0];

    /** @param radius in fixed point, or 0 if distance does not matter */
    InterestGrid(long radius) {
        this.radius = (int) Math.min(MAX_RADIUS, (radius + (1 << DROPPED_BITS) - 1) >> DROPPED_BITS);
        cellShift = Integer.SIZE - Integer.numberOfLeadingZeros(this.radius / 2);
    }

    /** The square of the radius, or the largest long if distance does not matter. */
    long radiusSquared() {
        return radius == 0 ? Long.MAX_VALUE : (long) radius * radius;
    }

    void rebuild(List<Track> living) {
        everywhere.clear();
        sideBits = Math.max(MIN_SIDE_BITS, (Integer.SIZE - Integer.numberOfLeadingZeros(living.size())) / 2);
        int cellCount = 1 << (2 * sideBits);
        if (cellStarts.length < cellCount + 1) {
            cellStarts = new int[cellCount + 1];
        }
        if (tracks.length < living.size()) {
            tracks = new int[Track.roomFor(living.size())];
            xs = new int[tracks.length];
            ys = new int[tracks.length];
        }
        Arrays.fill(cellStarts, 0, cellCount + 1, 0);
        for (int i = 0; i < living.size(); i++) {
            Track track = living.get(i);
            if (isInGrid(track)) {
                cellStarts[cell(track.x >> cellShift, track.y >> cellShift)]++;
            } else {
                everywhere.addInt(track.index);
            }
        }
        for (int cell = 1; cell <= cellCount; cell++) {
            cellStarts[cell] += cellStarts[cell - 1];
        }
        for (int i = 0; i < living.size(); i++) {
            Track track = living.get(i);
            if (isInGrid(track)) {
                int place = --cellStarts[cell(track.x >> cellShift, track.y >> cellShift)];
                tracks[place] = track.index;
                xs[place] = track.x;
                ys[place] = track.y;
            }
        }
    }

    private boolean isInGrid(Track track) {
        return radius > 0 && track.placed && !track.alwaysRelevant;
    }

    private int cell(int column, int row) {
        int mask = (1 << sideBits) - 1;
        return (row & mask) << sideBits | (column & mask);
    }

    /** Lists the indexes of the tracks within the radius of a point, and returns how many they are. */
    int collectNear(int x, int y, int[] found) {
        int count = 0;
        for (int row = (y - radius) >> cellShift; radius > 0 && row <= (y + radius) >> cellShift; row++) {
            for (int column = (x - radius) >> cellShift; column <= (x + radius) >> cellShift; column++) {
                count = collectFrom(cell(column, row), x, y, found, count);
            }
        }
        return count;
    }

    private int collectFrom(int cell, int x, int y, int[] found, int countBefore) {
        long radiusSquared = radiusSquared();
        int count = countBefore;
        for (int place = cellStarts[cell]; place < cellStarts[cell + 1]; place++) {
            // About half are in range, so a branch would often be mispredicted. The sign bit counts instead.
            long spare = radiusSquared - distanceSquared(x, y, xs[place], ys[place]);
            found[count] = tracks[place];
            count += (int) (~spare >>> (Long.SIZE - 1));
        }
        return count;
    }

    static long distanceSquared(int x, int y, int otherX, int otherY) {
        long dx = (long) otherX - x;
        long dy = (long) otherY - y;
        return dx * dx + dy * dy;
    }
}
