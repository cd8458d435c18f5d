package dev.sidestep.netcode.internal.server;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Finds the entities near a point. They are sorted afresh each frame into a grid that wraps around, so its size follows
 * their number and not the extent of the level.
 */
final class InterestGrid {
    /** A query spans at most six cells each way, and must not meet the same one twice. */
    private static final int MIN_SIDE_BITS = 3;

    /** Entities that are considered for every client wherever it is. */
    final List<Track> everywhere = new ArrayList<>();

    private final long radius;
    private final int cellShift;
    private int sideBits;
    private int[] cellStarts = new int[0];
    private int[] xs = new int[0];
    private int[] ys = new int[0];
    private Track[] tracks = new Track[0];

    /** @param radius in fixed point, or 0 if distance does not matter */
    InterestGrid(long radius) {
        this.radius = radius;
        cellShift = Math.min(31, Long.SIZE - Long.numberOfLeadingZeros(radius / 2));
    }

    void rebuild(List<Track> living) {
        everywhere.clear();
        sideBits = Math.max(MIN_SIDE_BITS, (Integer.SIZE - Integer.numberOfLeadingZeros(living.size())) / 2);
        int cellCount = 1 << (2 * sideBits);
        if (cellStarts.length < cellCount + 1) {
            cellStarts = new int[cellCount + 1];
        }
        if (tracks.length < living.size()) {
            tracks = new Track[living.size() * 2];
            xs = new int[tracks.length];
            ys = new int[tracks.length];
        }
        Arrays.fill(cellStarts, 0, cellCount + 1, 0);
        for (int i = 0; i < living.size(); i++) {
            Track track = living.get(i);
            if (isInGrid(track)) {
                cellStarts[cell(track.x >> cellShift, track.y >> cellShift)]++;
            } else {
                everywhere.add(track);
            }
        }
        for (int cell = 1; cell <= cellCount; cell++) {
            cellStarts[cell] += cellStarts[cell - 1];
        }
        for (int i = 0; i < living.size(); i++) {
            Track track = living.get(i);
            if (isInGrid(track)) {
                int place = --cellStarts[cell(track.x >> cellShift, track.y >> cellShift)];
                tracks[place] = track;
                xs[place] = track.x;
                ys[place] = track.y;
            }
        }
    }

    private boolean isInGrid(Track track) {
        return radius > 0 && track.placed && !track.alwaysRelevant;
    }

    private int cell(long column, long row) {
        int mask = (1 << sideBits) - 1;
        return ((int) row & mask) << sideBits | ((int) column & mask);
    }

    /** Adds the entities within the radius of a point. */
    void collectNear(int x, int y, List<Track> found) {
        double radiusSquared = (double) radius * radius;
        for (long row = (y - radius) >> cellShift; radius > 0 && row <= (y + radius) >> cellShift; row++) {
            for (long column = (x - radius) >> cellShift; column <= (x + radius) >> cellShift; column++) {
                int cell = cell(column, row);
                for (int place = cellStarts[cell]; place < cellStarts[cell + 1]; place++) {
                    if (distanceSquared(x, y, xs[place], ys[place]) <= radiusSquared) {
                        found.add(tracks[place]);
                    }
                }
            }
        }
    }

    static double distanceSquared(int x, int y, int otherX, int otherY) {
        double dx = (double) otherX - x;
        double dy = (double) otherY - y;
        return dx * dx + dy * dy;
    }
}
