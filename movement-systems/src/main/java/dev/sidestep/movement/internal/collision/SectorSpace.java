package dev.sidestep.movement.internal.collision;

import static dev.sidestep.ecs.Simulation.NO_ENTITY;
import static dev.sidestep.movement.internal.spatial.Barrier.SKIN;

import dev.sidestep.ecs.Fixed;
import dev.sidestep.movement.internal.geometry.Cylinder;
import dev.sidestep.movement.internal.geometry.Direction;
import dev.sidestep.movement.internal.spatial.Barrier;
import dev.sidestep.movement.internal.spatial.BodyGrid;
import dev.sidestep.movement.internal.spatial.CandidateList;
import dev.sidestep.movement.internal.spatial.LevelGrid;
import dev.sidestep.movement.level.Sector;
import org.jspecify.annotations.Nullable;

/**
 * A level of sectors, its moving parts and the bodies in it. A body moves horizontally or straight up and down, never both in one
 * sweep, so that it rests on a floor at exactly the floor's height.
 */
public final class SectorSpace extends Space {
    private final LevelGrid level;
    private final @Nullable PartSweeps parts;
    private final CandidateList inBox = new CandidateList();
    private final CandidateList nearBarriers = new CandidateList();
    private final DiscSweep sweep = new DiscSweep();
    private boolean hasTriggersNear;

    /** @param parts null if the level has none */
    public SectorSpace(LevelGrid level, BodyGrid bodies, @Nullable PartSweeps parts) {
        super(bodies);
        this.level = level;
        this.parts = parts;
    }

    public boolean hasParts() {
        return parts != null;
    }

    @Override
    public void gatherNearby(Cylinder body, int reach) {
        long range = (long) body.radius + reach + 2 * SKIN;
        level.gather(body.x - range, body.y - range, body.x + range, body.y + range, inBox);
        nearBarriers.clear();
        hasTriggersNear = false;
        for (int i = 0; i < inBox.size(); i++) {
            Barrier barrier = level.barrier(inBox.get(i));
            nearBarriers.addIf(inBox.get(i), CandidateList.isNotNegative(barrier.slack(range, body.x, body.y)));
            hasTriggersNear |= barrier.trigger() != 0;
        }
        gatherBodies(body, range);
        if (parts != null) {
            parts.gatherNearby(body, reach);
        }
    }

    @Override
    public boolean sweep(Cylinder body, int dx, int dy, Hit hit) {
        boolean hasHit = sweepBarriersAndBodies(body, dx, dy, hit);
        return (parts != null && parts.sweep(body, dx, dy, hasHit ? hit.fraction : Direction.ONE, hit)) || hasHit;
    }

    private boolean sweepBarriersAndBodies(Cylinder body, int dx, int dy, Hit hit) {
        if (nearBarriers.size() + nearBodies.size() == 0) {
            return false;
        }
        sweep.begin(body, dx, dy, hit);
        for (int i = 0; i < nearBarriers.size(); i++) {
            Barrier barrier = level.barrier(nearBarriers.get(i));
            if (barrier.blocks(body)) {
                sweep.against(barrier);
            }
        }
        for (int i = 0; i < nearBodies.size(); i++) {
            int other = nearBodies.get(i);
            if (body.collidesWithBodies && overlapsInHeight(body, other)) {
                sweep.againstCircle(
                        bodies.x(other),
                        bodies.y(other),
                        bodies.radius(other) + SKIN,
                        bodies.entity(other),
                        bodies.top(other));
            }
        }
        return sweep.hasHit();
    }

    /** Sweeps down and up without limit. Leaves the opening as it is where the world has no floor at all. */
    public void sweepVertically(Cylinder body, Opening opening) {
        int sector = level.sectorAt(body.x, body.y);
        if (sector == Sector.NONE) {
            return;
        }
        int floor = level.sector(sector).floor();
        int ceiling = level.sector(sector).ceiling();
        for (int i = 0; i < nearBarriers.size(); i++) {
            Barrier barrier = level.barrier(nearBarriers.get(i));
            if (!barrier.blocks(body) && barrier.isWithin(body.radius + TOUCH_DISTANCE, body.x, body.y)) {
                floor = Math.max(floor, barrier.bottom());
                ceiling = Math.min(ceiling, barrier.top());
            }
        }
        opening.ground = NO_ENTITY;
        for (int i = 0; i < nearBodies.size(); i++) {
            int other = nearBodies.get(i);
            if (!overlapsInHeight(body, other) && touches(body, other)) {
                if (bodies.z(other) < body.z) {
                    int top = Math.min(body.z, bodies.top(other));
                    if (top > floor || (top == floor && bodies.entity(other) < opening.ground)) {
                        floor = top;
                        opening.ground = bodies.entity(other);
                    }
                } else {
                    ceiling = Math.min(ceiling, Math.max(Fixed.saturate(body.top()), bodies.z(other)));
                }
            }
        }
        opening.floor = floor;
        opening.ceiling = ceiling;
        if (parts != null) {
            parts.narrow(body, opening);
        }
    }

    /** The level and its moving parts come before other bodies. */
    @Override
    public boolean overlap(Cylinder body, Hit hit) {
        hit.depth = 0;
        for (int i = 0; i < nearBarriers.size(); i++) {
            Barrier barrier = level.barrier(nearBarriers.get(i));
            if (barrier.blocks(body) && barrier.isWithin(body.radius + TOUCH_DISTANCE, body.x, body.y)) {
                pointAwayFrom(barrier, body.x, body.y);
                keepDeepest(body.radius + barrier.radius(), NO_ENTITY, hit);
            }
        }
        return hit.depth > 0 || (parts != null && parts.overlap(body, hit)) || super.overlap(body, hit);
    }

    /** Reports the trigger lines that a point passes over, nearest first. */
    public void crossings(int x, int y, int dx, int dy, CrossingListener listener) {
        if (!hasTriggersNear) {
            return;
        }
        // A selection sort by fraction and then by number, since a move seldom crosses even one line.
        long done = -1;
        while (true) {
            long next = Long.MAX_VALUE;
            for (int i = 0; i < nearBarriers.size(); i++) {
                Barrier line = level.barrier(nearBarriers.get(i));
                int fraction = line.trigger() == 0 ? -1 : crossing(line, x, y, dx, dy);
                long order = ((long) fraction << Integer.SIZE) | nearBarriers.get(i);
                if (order > done && order < next) {
                    next = order;
                }
            }
            if (next == Long.MAX_VALUE) {
                return;
            }
            Barrier line = level.barrier((int) next);
            listener.crossed(line.line(), line.side(x, y) < 0);
            done = next;
        }
    }

    /** How far along a move it passes over a line, or -1. A point on the line is in front of it. */
    private static int crossing(Barrier line, long x, long y, int dx, int dy) {
        long from = line.side(x, y);
        long to = line.side(x + dx, y + dy);
        boolean startOnLeft = (line.startY() - y) * dx > (line.startX() - x) * dy;
        boolean endOnLeft = (line.endY() - y) * dx > (line.endX() - x) * dy;
        return (from < 0) != (to < 0) && startOnLeft != endOnLeft
                ? Direction.fraction(Math.abs(from) >> Direction.BITS, Math.abs(from - to) >> Direction.BITS)
                : -1;
    }

    private void pointAwayFrom(Barrier barrier, long x, long y) {
        if (barrier.isThing() || barrier.pastStart(x, y) <= 0) {
            away.of(x - barrier.startX(), y - barrier.startY());
        } else if (barrier.pastEnd(x, y) >= 0) {
            away.of(x - barrier.endX(), y - barrier.endY());
        } else {
            long side = barrier.side(x, y);
            away.x = side < 0 ? -barrier.normalX() : barrier.normalX();
            away.y = side < 0 ? -barrier.normalY() : barrier.normalY();
            away.length = Math.abs(side) >> Direction.BITS;
        }
    }
}
