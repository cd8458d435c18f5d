package dev.sidestep.movement.internal.placement;

import dev.sidestep.ecs.Angle;
import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.movement.internal.collision.Opening;
import dev.sidestep.movement.internal.collision.TriangleSpace;
import dev.sidestep.movement.internal.geometry.Cylinder;
import dev.sidestep.movement.internal.geometry.Vector;
import dev.sidestep.movement.level.Sector;
import org.jspecify.annotations.Nullable;

/** Finds where a body fits among triangles: those of a level of meshes, or of the moving parts in a level of sectors. */
public final class MeshPlacer {
    /** The sector at a fixed-point place, or null outside them all. */
    public interface Sectors {
        @Nullable
        Sector at(int x, int y);
    }

    private static final double RING_SPACING = 4;
    private static final int POINTS_PER_RING = 16;
    private static final double WORLD_HEIGHT = 1 << 16;

    /** Each height that is tried costs a look at every triangle of the column, which a hostile level could make take hours. */
    private static final int MAX_TRIANGLE_TESTS = 1 << 22;

    private final TriangleSpace space;
    private final @Nullable Sectors sectors;
    private final Vector feet = new Vector();
    private final Vector move = new Vector();
    private double radius;
    private double height;

    /** @param sectors null in a level of meshes */
    public MeshPlacer(TriangleSpace space, @Nullable Sectors sectors) {
        this.sectors = sectors;
        this.space = space;
    }

    /**
     * Leaves a body where it fits, or lifts it out of the floor, or moves it up to some units out of a wall. Failing that it takes
     * the nearest floor under it, or else over it. Returns false, with the body unchanged, if there is no such place over a floor.
     *
     * @param drops whether it is then lowered to the floor
     */
    public boolean place(Cylinder body, double maxShift, boolean drops, Opening opening) {
        radius = Fixed.toUnits(body.radius);
        height = Fixed.toUnits(body.height);
        double x = Fixed.toUnits(body.x);
        double y = Fixed.toUnits(body.y);
        double z = Fixed.toUnits(body.z);
        space.gatherNearby(body, 0, 0, 0);
        if (!searchAround(x, y, z, maxShift, opening) && !searchColumn(x, y, z, opening)) {
            return false;
        }
        body.x = Vector.toFixed(feet.x);
        body.y = Vector.toFixed(feet.y);
        body.z = drops ? opening.floor : Math.max(opening.floor, Vector.toFixed(feet.z));
        return true;
    }

    private boolean searchAround(double x, double y, double z, double maxShift, Opening opening) {
        boolean isFound = tryAt(x, y, z, opening);
        // A body that is clear of everything but over no floor is not in a wall, so a shift would not help.
        boolean isInWall = !isFound && space.wayOut(feet.set(x, y, z), radius, height) > 0;
        for (double shift = RING_SPACING; isInWall && !isFound && shift <= maxShift; shift += RING_SPACING) {
            for (int point = 0; !isFound && point < POINTS_PER_RING; point++) {
                int angle = point * (Angle.QUARTER / (POINTS_PER_RING / 4));
                isFound = tryAt(
                        x + shift * Fixed.toUnits(Angle.cos(angle)),
                        y + shift * Fixed.toUnits(Angle.sin(angle)),
                        z,
                        opening);
            }
        }
        return isFound;
    }

    private boolean tryAt(double x, double y, double z, Opening opening) {
        liftOutOfFloor(x, y, z);
        return fitsOverAFloor(opening);
    }

    /** Lowers the upper half of the body onto whatever the lower half is in. */
    private void liftOutOfFloor(double x, double y, double z) {
        boolean isLifted = space.sweep(feet.set(x, y, z + height / 2), radius, height / 2, move.set(0, 0, -height / 2));
        feet.z = isLifted ? feet.z + move.z * space.hit.fraction : z;
    }

    /** Prefers the highest floor at or under the wanted height, and failing that the lowest over it. */
    private static boolean isBetter(double floor, double best, double wanted) {
        return Double.isNaN(best) || (floor <= wanted ? best > wanted || floor > best : floor < best);
    }

    private boolean fitsOverAFloor(Opening opening) {
        Sector sector = sectors == null ? null : sectors.at(Vector.toFixed(feet.x), Vector.toFixed(feet.y));
        if ((sectors != null && (sector == null || !isBetweenFloorAndCeiling(sector)))
                || space.wayOut(feet, radius, height) > 0) {
            return false;
        }
        if (sector != null) {
            opening.floor = sector.floor();
            opening.ceiling = sector.ceiling();
            opening.ground = Simulation.NO_ENTITY;
        }
        if (!space.sweep(feet, radius, height, move.set(0, 0, -WORLD_HEIGHT))) {
            return sector != null;
        }
        int floor = Vector.toFixed(feet.z + move.z * space.hit.fraction);
        if (sector == null || floor >= sector.floor()) {
            opening.floor = floor;
            opening.ground = space.hit.entity;
        }
        return true;
    }

    private boolean isBetweenFloorAndCeiling(Sector sector) {
        return Vector.toFixed(feet.z) >= sector.floor() && Vector.toFixed(feet.z + height) <= sector.ceiling();
    }

    /** Tries the top of each triangle in the column, if it would be a better answer than the best so far. */
    private boolean searchColumn(double x, double y, double z, Opening opening) {
        double best = Double.NaN;
        double top = WORLD_HEIGHT / 2;
        space.begin(feet.set(x, y, top), radius, height, move.set(0, 0, -WORLD_HEIGHT));
        for (int i = 0, tests = 0; i < space.near.size() && tests < MAX_TRIANGLE_TESTS; i++) {
            space.begin(feet.set(x, y, top), radius, height, move.set(0, 0, -WORLD_HEIGHT));
            space.hit.against(space.near.get(i));
            feet.z += move.z * space.hit.fraction;
            if (space.hit.hasHit() && isBetter(feet.z, best, z)) {
                tests += space.near.size();
                // On a rough floor, a body that rests on this triangle may still be in a higher one beside it.
                liftOutOfFloor(x, y, feet.z);
                best = isBetter(feet.z, best, z) && space.wayOut(feet, radius, height) == 0 ? feet.z : best;
            }
        }
        feet.set(x, y, best);
        return !Double.isNaN(best) && fitsOverAFloor(opening);
    }
}
