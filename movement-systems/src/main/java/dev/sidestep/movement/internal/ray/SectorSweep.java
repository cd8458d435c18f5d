package dev.sidestep.movement.internal.ray;

import static dev.sidestep.ecs.Simulation.NO_ENTITY;

import dev.sidestep.movement.internal.collision.DiscSweep;
import dev.sidestep.movement.internal.collision.Hit;
import dev.sidestep.movement.internal.geometry.Cylinder;
import dev.sidestep.movement.internal.geometry.Direction;
import dev.sidestep.movement.internal.spatial.Barrier;
import dev.sidestep.movement.internal.spatial.CandidateList;
import dev.sidestep.movement.internal.spatial.LevelGrid;
import dev.sidestep.movement.level.Sector;

/**
 * Casts a {@link Ray} that has a radius against a level of sectors. Its shape is an upright cylinder as high as it is wide, so
 * the plan and the height can be taken apart: it meets a line's side when it comes to the line at a height that is closed, and
 * a ledge or a lintel when it comes to that height while it is over the line.
 */
final class SectorSweep {
    private static final int ONE = Direction.ONE;

    private final Ray ray;
    private final DiscSweep sweep = new DiscSweep();
    private final Cylinder disc = new Cylinder();
    private final Hit side = new Hit();

    // The stretch of the ray that is being searched.
    private int from;
    private int to;

    SectorSweep(Ray ray) {
        this.ray = ray;
    }

    /** Casts one stretch of the ray against the barriers near it. Floors come first, so that a seam in one is never a wall. */
    void against(LevelGrid level, CandidateList near, int fromFraction, int toFraction) {
        from = fromFraction;
        to = toFraction;
        disc.set(NO_ENTITY, ray.x(from), ray.y(from), 0, ray.radius, 0);
        againstSector(level, level.sectorAt(disc.x, disc.y));
        for (int i = 0; i < near.size(); i++) {
            Barrier barrier = level.barrier(near.get(i));
            if (!barrier.isThing()) {
                againstSector(level, barrier.front());
                againstSector(level, barrier.back());
            }
        }
        for (int i = 0; i < near.size(); i++) {
            Barrier barrier = level.barrier(near.get(i));
            if (barrier.isThing() || (barrier.front() == Sector.NONE) != (barrier.back() == Sector.NONE)) {
                againstSide(barrier, Integer.MAX_VALUE, Integer.MIN_VALUE);
            } else if (barrier.front() != barrier.back()) {
                againstOpening(barrier, level.sector(barrier.front()), level.sector(barrier.back()));
            }
        }
    }

    private void againstSector(LevelGrid level, int number) {
        if (number != Sector.NONE && ray.dz != 0) {
            int fraction = fractionToCap(
                    level.sector(number).floor(), level.sector(number).ceiling());
            if (fraction < ray.hit().fraction && level.sectorAt(ray.x(fraction), ray.y(fraction)) == number) {
                offerCap(fraction);
            }
        }
    }

    private void againstOpening(Barrier line, Sector front, Sector back) {
        int bottom = Math.max(front.floor(), back.floor());
        int top = Math.min(front.ceiling(), back.ceiling());
        if (ray.dz != 0 && clearance(bottom, top) >= 0) {
            int fraction = fractionToCap(bottom, top);
            // Wider than the skin that a side keeps, so that nothing slips in between the two.
            if (line.isWithin(ray.radius + 2 * Barrier.SKIN, ray.x(fraction), ray.y(fraction))) {
                offerCap(fraction);
            }
        }
        againstSide(line, bottom, top);
    }

    private void againstSide(Barrier barrier, int bottom, int top) {
        sweep.begin(disc, ray.x(to) - disc.x, ray.y(to) - disc.y, side);
        sweep.against(barrier);
        int fraction = from + (int) Direction.scale(to - from, side.fraction);
        long height = ray.z(fraction);
        boolean isClosed = height - ray.radius < bottom
                || height + ray.radius > top
                || (ray.dz != 0 && fraction >= fractionToCap(bottom, top));
        if (sweep.hasHit() && isClosed) {
            ray.offer(fraction, side.normalX, side.normalY, 0, NO_ENTITY);
        }
    }

    /** How far it is from the start to the floor or the ceiling, whichever the ray is heading for. */
    private long clearance(int floor, int ceiling) {
        return (ray.dz < 0 ? (long) ray.z(0) - floor : (long) ceiling - ray.z(0)) - ray.radius;
    }

    private int fractionToCap(int floor, int ceiling) {
        return Direction.fraction(clearance(floor, ceiling), Math.abs(ray.dz));
    }

    private void offerCap(int fraction) {
        ray.offer(fraction, 0, 0, ray.dz < 0 ? ONE : -ONE, NO_ENTITY);
    }
}
