package dev.sidestep.movement.internal.ray;

import static dev.sidestep.ecs.Simulation.NO_ENTITY;

import dev.sidestep.ecs.Fixed;
import dev.sidestep.movement.internal.collision.Hit;
import dev.sidestep.movement.internal.geometry.Direction;
import dev.sidestep.movement.internal.mesh.LevelGeometry;
import dev.sidestep.movement.internal.mesh.LivePart;
import dev.sidestep.movement.internal.spatial.Barrier;
import dev.sidestep.movement.internal.spatial.BodyGrid;
import dev.sidestep.movement.internal.spatial.CandidateList;
import dev.sidestep.movement.internal.spatial.LevelGrid;
import dev.sidestep.movement.level.Sector;
import org.jspecify.annotations.Nullable;

/** A segment in space, perhaps with a radius, and the nearest of the things that it has been cast against. A scratch value. */
public final class Ray {
    private static final int ONE = Direction.ONE;

    private final Hit hit = new Hit();
    private final Direction heading = new Direction();
    private final Direction normal = new Direction();
    private final CandidateList found = new CandidateList();
    private final CandidateList unvisited = new CandidateList();
    private final SectorSweep sweep = new SectorSweep(this);
    private @Nullable MeshRay meshRay;
    private int x;
    private int y;
    private int z;
    long dx;
    long dy;
    long dz;
    int radius;
    private int sectorBeforeHit;

    /** Starts again, with nothing hit. */
    public void aim(int fromX, int fromY, int fromZ, long dx, long dy, long dz, int radius) {
        this.radius = radius;
        x = fromX;
        y = fromY;
        z = fromZ;
        this.dx = dx;
        this.dy = dy;
        this.dz = dz;
        heading.of(dx, dy);
        hit.set(ONE, 0, 0, 0, NO_ENTITY);
    }

    public Hit hit() {
        return hit;
    }

    /** How far the whole ray goes into the surface that was hit, along its normal. */
    private long approach() {
        return -(Direction.scale(dx, hit.normalX)
                + Direction.scale(dy, hit.normalY)
                + Direction.scale(dz, hit.normalZ));
    }

    /** One coordinate of the whole ray, mirrored in the surface that was hit. */
    public long mirrored(int axis) {
        long push = 2 * Math.max(0, approach());
        return switch (axis) {
            case 0 -> dx + Direction.scale(push, hit.normalX);
            case 1 -> dy + Direction.scale(push, hit.normalY);
            default -> dz + Direction.scale(push, hit.normalZ);
        };
    }

    public int x(int fraction) {
        return Fixed.saturate(x + Direction.scale(dx, fraction));
    }

    public int y(int fraction) {
        return Fixed.saturate(y + Direction.scale(dy, fraction));
    }

    public int z(int fraction) {
        return Fixed.saturate(z + Direction.scale(dz, fraction));
    }

    /** Casts against a level's meshes. */
    public void against(LevelGeometry geometry) {
        meshRay().against(geometry);
    }

    public void against(LivePart[] parts) {
        for (LivePart part : parts) {
            if (part.entity != NO_ENTITY) {
                meshRay().against(part);
            }
        }
    }

    /** Its scratch space is large, and a game of sectors never needs it. */
    private MeshRay meshRay() {
        if (meshRay == null) {
            meshRay = new MeshRay(this);
        }
        return meshRay;
    }

    /** Casts against walls, things, floors and ceilings. */
    public void against(LevelGrid level) {
        if (radius == 0) {
            castThin(level);
            return;
        }
        for (int from = 0, to; from < hit.fraction; from = to) {
            to = nextStop(from);
            level.gather(west(from, to), south(from, to), east(from, to), north(from, to), found);
            sweep.against(level, found, from, to);
        }
    }

    /**
     * A ray that passes through a floor is under it at the next line, so only the last sector before the first blocked line
     * needs its floor and ceiling tried.
     */
    private void castThin(LevelGrid level) {
        sectorBeforeHit = level.sectorAt(x(hit.fraction), y(hit.fraction));
        for (int from = 0, to; from < hit.fraction; from = to) {
            to = nextStop(from);
            level.gather(west(from, to), south(from, to), east(from, to), north(from, to), found);
            for (int i = 0; i < found.size(); i++) {
                Barrier barrier = level.barrier(found.get(i));
                if (!barrier.isThing()) {
                    againstLine(barrier, level);
                } else if (againstCylinder(
                        barrier.startX(),
                        barrier.startY(),
                        barrier.radius(),
                        Integer.MIN_VALUE,
                        Integer.MAX_VALUE,
                        NO_ENTITY)) {
                    sectorBeforeHit = level.sectorAt(x(hit.fraction), y(hit.fraction));
                }
            }
        }
        if (sectorBeforeHit != Sector.NONE) {
            Sector sector = level.sector(sectorBeforeHit);
            if (dz < 0) {
                offer(Direction.fraction((long) z - sector.floor(), -dz), 0, 0, ONE, NO_ENTITY);
            } else if (dz > 0) {
                offer(Direction.fraction((long) sector.ceiling() - z, dz), 0, 0, -ONE, NO_ENTITY);
            }
        }
    }

    /** Casts against every body but one. */
    public void against(BodyGrid bodies, long ignoredEntity) {
        for (int from = 0, to; from < ONE && from <= hit.fraction; from = to) {
            to = nextStop(from);
            found.clear();
            bodies.gather(
                    west(from, to), south(from, to), east(from, to), north(from, to), ignoredEntity, found, unvisited);
            for (int i = 0; i < found.size(); i++) {
                int body = found.get(i);
                againstCylinder(
                        bodies.x(body),
                        bodies.y(body),
                        bodies.radius(body),
                        bodies.z(body),
                        bodies.top(body),
                        bodies.entity(body));
            }
        }
    }

    /**
     * Casts against one upright cylinder, and says whether that is now the hit. A ray that starts inside it hits at once, unless
     * it has a radius and is on its way out, as after a bounce.
     */
    public boolean againstCylinder(int centreX, int centreY, long bodyRadius, int feet, int head, long entity) {
        long reach = bodyRadius + radius;
        long bottom = (long) feet - radius;
        long top = (long) head + radius;
        long toX = (long) centreX - x;
        long toY = (long) centreY - y;
        long aside = heading.across(toX, toY);
        if (Math.abs(aside) >= reach) {
            return false;
        }
        long ahead = heading.along(toX, toY);
        long halfChord = Fixed.sqrt(reach * reach - aside * aside);
        long toNearCap = dz < 0 ? z - top : bottom - z;
        long toFarCap = dz < 0 ? z - bottom : top - z;
        int inSide = Direction.fraction(ahead - halfChord, heading.length);
        int inCap = Direction.fraction(toNearCap, Math.abs(dz));
        int out = Math.min(
                Direction.fraction(ahead + halfChord, heading.length), Direction.fraction(toFarCap, Math.abs(dz)));
        if (Math.max(inSide, inCap) >= out) {
            return false;
        }
        if (inCap > inSide || (radius > 0 && inSide == 0 && toNearCap == 0 && dz != 0)) {
            return offer(inCap, 0, 0, dz < 0 ? ONE : -ONE, entity);
        }
        normal.of(Direction.scale(dx, inSide) - toX, Direction.scale(dy, inSide) - toY);
        return (radius == 0 || normal.along(dx, dy) < 0) && offer(inSide, normal.x, normal.y, 0, entity);
    }

    private void againstLine(Barrier line, LevelGrid level) {
        // Each corner is put on one side of the ray once and for all, so the ray cannot slip between two walls.
        boolean startOnLeft = heading.across((long) line.startX() - x, (long) line.startY() - y) > 0;
        boolean endOnLeft = heading.across((long) line.endX() - x, (long) line.endY() - y) > 0;
        long from = line.side(x, y) >> Direction.BITS;
        long to = from + ((dx * line.normalX() + dy * line.normalY()) >> Direction.BITS);
        if (startOnLeft == endOnLeft || (from < 0) == (to < 0) || line.front() == line.back()) {
            return;
        }
        int fraction = Direction.fraction(Math.abs(from), Math.abs(from - to));
        int height = z(fraction);
        if (isOpen(level, line.front(), height) && isOpen(level, line.back(), height)) {
            return;
        }
        int sign = from < 0 ? -1 : 1;
        if (offer(fraction, sign * line.normalX(), sign * line.normalY(), 0, NO_ENTITY)) {
            sectorBeforeHit = from < 0 ? line.back() : line.front();
        }
    }

    private static boolean isOpen(LevelGrid level, int number, int height) {
        return number != Sector.NONE
                && height >= level.sector(number).floor()
                && height < level.sector(number).ceiling();
    }

    boolean offer(int fraction, int normalX, int normalY, int normalZ, long entity) {
        boolean first = fraction < hit.fraction || (fraction == hit.fraction && entity < hit.entity);
        if (first) {
            hit.set(fraction, normalX, normalY, normalZ, entity);
        }
        return first;
    }

    /** The ray is searched a tile's length at a time, so that it stops looking once it has hit. */
    private int nextStop(int from) {
        return (int) Math.min(ONE, (long) from + Direction.fraction(1 << LevelGrid.TILE_BITS, heading.length));
    }

    private long west(int from, int to) {
        return (long) Math.min(x(from), x(to)) - margin();
    }

    private long south(int from, int to) {
        return (long) Math.min(y(from), y(to)) - margin();
    }

    private long east(int from, int to) {
        return (long) Math.max(x(from), x(to)) + margin();
    }

    private long north(int from, int to) {
        return (long) Math.max(y(from), y(to)) + margin();
    }

    private int margin() {
        return radius + 2 * Barrier.SKIN;
    }
}
