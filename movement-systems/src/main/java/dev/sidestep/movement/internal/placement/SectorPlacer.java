package dev.sidestep.movement.internal.placement;

import dev.sidestep.ecs.Angle;
import dev.sidestep.ecs.Fixed;
import dev.sidestep.movement.internal.collision.Opening;
import dev.sidestep.movement.internal.geometry.Cylinder;
import dev.sidestep.movement.internal.geometry.Direction;
import dev.sidestep.movement.internal.spatial.Barrier;
import dev.sidestep.movement.internal.spatial.LevelGrid;
import dev.sidestep.movement.level.Sector;

/** Finds where a body fits in a level of sectors, by searching rings of growing radius around it. */
public final class SectorPlacer implements Placer {
    private static final int RING_SPACING = 4 * Fixed.ONE;
    private static final int MAX_RING_RADIUS = 512 * Fixed.ONE;
    private static final int POINTS_PER_QUARTER = 8;

    /** A rule set's own test of a place. */
    public interface Fit {
        /** Whether the body is clear of the level where it is. If so, the opening is what is under and over it. */
        boolean test(Cylinder body, Opening opening);
    }

    private final LevelGrid level;
    private final Fit fit;

    public SectorPlacer(LevelGrid level, Fit fit) {
        this.level = level;
        this.fit = fit;
    }

    @Override
    public void place(Cylinder body, Opening opening) {
        int x = body.x;
        int y = body.y;
        int z = body.z;
        if (level.sectorAt(x, y) == Sector.NONE) {
            moveOntoNearestBarrier(body);
        }
        if (!searchAround(body.x, body.y, z, body, opening)) {
            body.set(body.entity, x, y, z, body.radius, body.height);
            opening.floor = z;
            opening.ceiling = Fixed.saturate(body.top());
        }
    }

    private boolean searchAround(long x, long y, int z, Cylinder body, Opening opening) {
        boolean isFound = tryAt(x, y, z, body, opening);
        for (int radius = RING_SPACING; !isFound && radius <= MAX_RING_RADIUS; radius += RING_SPACING) {
            for (int point = 0; !isFound && point < 4 * POINTS_PER_QUARTER; point++) {
                int angle = point * (Angle.QUARTER / POINTS_PER_QUARTER);
                int dx = Fixed.mul(radius, Angle.cos(angle));
                int dy = Fixed.mul(radius, Angle.sin(angle));
                isFound = tryAt(x + dx, y + dy, z, body, opening);
            }
        }
        return isFound;
    }

    private boolean tryAt(long x, long y, int z, Cylinder body, Opening opening) {
        body.x = Fixed.saturate(x);
        body.y = Fixed.saturate(y);
        int number = level.sectorAt(body.x, body.y);
        if (number == Sector.NONE) {
            return false;
        }
        Sector sector = level.sector(number);
        long highest = (long) sector.ceiling() - body.height;
        body.z = (int) Math.max(sector.floor(), Math.min(z, highest));
        return body.z <= highest && fit.test(body, opening);
    }

    /** Looks at every barrier, since the body may be any distance away and this is rare. */
    private void moveOntoNearestBarrier(Cylinder body) {
        int x = body.x;
        int y = body.y;
        long nearest = Long.MAX_VALUE;
        for (int i = 0; i < level.barrierCount(); i++) {
            Barrier barrier = level.barrier(i);
            long length = barrier.pastStart(barrier.endX(), barrier.endY());
            long along = Math.max(0, Math.min(length, barrier.pastStart(x, y)));
            long footX = barrier.startX() - Direction.scale(along, barrier.normalY());
            long footY = barrier.startY() + Direction.scale(along, barrier.normalX());
            // In whole units, so that the squares cannot overflow.
            long dx = (footX - x) / Fixed.ONE;
            long dy = (footY - y) / Fixed.ONE;
            if (dx * dx + dy * dy < nearest) {
                nearest = dx * dx + dy * dy;
                body.x = Fixed.saturate(footX);
                body.y = Fixed.saturate(footY);
            }
        }
    }
}
