package dev.sidestep.movement.internal.collision;

import static dev.sidestep.ecs.Simulation.NO_ENTITY;
import static dev.sidestep.movement.internal.spatial.Barrier.SKIN;

import dev.sidestep.ecs.Fixed;
import dev.sidestep.movement.internal.spatial.Barrier;
import dev.sidestep.movement.internal.spatial.BodyGrid;
import dev.sidestep.movement.internal.spatial.CandidateList;
import dev.sidestep.movement.internal.spatial.Cylinder;
import dev.sidestep.movement.internal.spatial.Direction;
import dev.sidestep.movement.internal.spatial.LevelGrid;
import dev.sidestep.movement.level.Sector;

/** A level of sectors and the bodies in it. One for each simulation. */
public final class SectorSpace implements Space {
    /** Nearer than this, a body stands on a ledge or is inside a wall. Sweeps always leave more. */
    private static final int TOUCH_DISTANCE = SKIN / 4;

    /** Bodies may sink this far into each other's heads: a client knows the others' heights only to 1/8 unit. */
    private static final int HEIGHT_TOLERANCE = Fixed.ONE / 8;

    private final LevelGrid level;
    private final BodyGrid bodies;
    private final CandidateList inBox = new CandidateList();
    private final CandidateList nearBarriers = new CandidateList();
    private final CandidateList nearBodies = new CandidateList();
    private final Sweep sweep = new Sweep();
    private final Direction away = new Direction();
    private boolean hasTriggersNear;

    public SectorSpace(LevelGrid level, BodyGrid bodies) {
        this.level = level;
        this.bodies = bodies;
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
        nearBodies.clear();
        if (body.collidesWithBodies) {
            bodies.gather(body.x - range, body.y - range, body.x + range, body.y + range, body.entity, nearBodies);
        }
    }

    @Override
    public boolean sweep(Cylinder body, int dx, int dy, Hit hit) {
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

    @Override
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
        for (int i = 0; i < nearBodies.size(); i++) {
            int other = nearBodies.get(i);
            if (!overlapsInHeight(body, other) && touches(body, other)) {
                if (bodies.z(other) < body.z) {
                    floor = Math.max(floor, Math.min(body.z, bodies.top(other)));
                } else {
                    ceiling = Math.min(ceiling, Math.max(Fixed.saturate(body.top()), bodies.z(other)));
                }
            }
        }
        opening.floor = floor;
        opening.ceiling = ceiling;
    }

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
        if (hit.depth > 0) {
            return true;
        }
        for (int i = 0; i < nearBodies.size(); i++) {
            int other = nearBodies.get(i);
            if (overlapsInHeight(body, other) && touches(body, other)) {
                int dx = body.x - bodies.x(other);
                int dy = body.y - bodies.y(other);
                away.of(dx == 0 && dy == 0 ? Long.compare(body.entity, bodies.entity(other)) : dx, dy);
                keepDeepest(body.radius + bodies.radius(other), bodies.entity(other), hit);
            }
        }
        return hit.depth > 0;
    }

    @Override
    public int pressure(Cylinder body, Hit hit) {
        int count = 0;
        long sumX = 0;
        long sumY = 0;
        for (int i = 0; i < nearBodies.size(); i++) {
            int other = nearBodies.get(i);
            if (overlapsInHeight(body, other) && touches(body, other)) {
                count++;
                away.of(body.x - bodies.x(other), body.y - bodies.y(other));
                long depth = away.length == 0 ? 0 : body.radius + bodies.radius(other) + SKIN - away.length;
                sumX += Direction.scale(depth, away.x);
                sumY += Direction.scale(depth, away.y);
            }
        }
        away.of(sumX, sumY);
        hit.set(0, away.length == 0 ? 0 : away.x, away.y, 0, NO_ENTITY);
        return count;
    }

    @Override
    public boolean nextInRow(Cylinder body, int directionX, int directionY, int gap) {
        away.x = directionX;
        away.y = directionY;
        int next = -1;
        long nearest = Long.MAX_VALUE;
        for (int i = 0; i < nearBodies.size(); i++) {
            int other = nearBodies.get(i);
            long dx = (long) bodies.x(other) - body.x;
            long dy = (long) bodies.y(other) - body.y;
            long ahead = away.along(dx, dy);
            if (ahead > Math.abs(away.across(dx, dy))
                    && overlapsInHeight(body, other)
                    && Barrier.isWithin((long) body.radius + bodies.radius(other) + gap, dx, dy)
                    && (ahead < nearest || (ahead == nearest && bodies.entity(other) < bodies.entity(next)))) {
                next = other;
                nearest = ahead;
            }
        }
        if (next >= 0) {
            bodies.read(next, body);
        }
        return next >= 0;
    }

    @Override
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

    private void keepDeepest(int contact, long entity, Hit hit) {
        int depth = (int) (contact + SKIN - away.length);
        if (depth > hit.depth || (depth == hit.depth && entity < hit.entity)) {
            hit.set(0, away.x, away.y, 0, entity);
            hit.depth = depth;
        }
    }

    private boolean overlapsInHeight(Cylinder body, int other) {
        return bodies.top(other) > (long) body.z + HEIGHT_TOLERANCE
                && body.top() > (long) bodies.z(other) + HEIGHT_TOLERANCE;
    }

    private boolean touches(Cylinder body, int other) {
        long contact = (long) body.radius + bodies.radius(other) + TOUCH_DISTANCE;
        return Barrier.isWithin(contact, (long) body.x - bodies.x(other), (long) body.y - bodies.y(other));
    }
}
