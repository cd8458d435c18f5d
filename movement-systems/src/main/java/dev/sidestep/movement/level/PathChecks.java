package dev.sidestep.movement.level;

import dev.sidestep.ecs.Fixed;
import dev.sidestep.movement.internal.Limits;
import dev.sidestep.movement.internal.geometry.Box;
import dev.sidestep.movement.internal.geometry.Path;

/** Refuses the path of a moving part that is too long, too fast or out of range. */
final class PathChecks {
    /** A part that turns further in a tick could pass a body by. */
    private static final int MAX_DEGREES_PER_SECOND = 720;

    private PathChecks() {}

    static void check(String part, Path path, Box bounds) {
        if (path.legs().isEmpty() || path.legs().size() > Limits.MAX_LEGS) {
            throw new IllegalArgumentException(
                    part + " has " + path.legs().size() + " legs; it needs 1 to " + Limits.MAX_LEGS);
        }
        double reach = length(
                farthest(path.pivotX(), bounds.minX, bounds.maxX),
                farthest(path.pivotY(), bounds.minY, bounds.maxY),
                0);
        double x = path.pivotX();
        double y = path.pivotY();
        double z = 0;
        double seconds = 0;
        LevelChecks.checkInRange("the pivot of " + part, x, y, 0);
        for (Path.Leg leg : path.legs()) {
            checkSpeed(part, leg, reach);
            x += leg.dx();
            y += leg.dy();
            z += leg.dz();
            seconds += leg.seconds();
            LevelChecks.checkInRange(part, x - reach, y - reach, z + Fixed.toUnits(bounds.minZ));
            LevelChecks.checkInRange(part, x + reach, y + reach, z + Fixed.toUnits(bounds.maxZ));
        }
        if (seconds > Limits.MAX_PATH_SECONDS) {
            throw new IllegalArgumentException(
                    part + " takes " + seconds + " seconds; the limit is " + Limits.MAX_PATH_SECONDS);
        }
    }

    private static void checkSpeed(String part, Path.Leg leg, double reach) {
        double degrees = Math.abs(leg.turnDegrees());
        double units = length(leg.dx(), leg.dy(), leg.dz()) + reach * degrees * Math.PI / 180;
        if (!(leg.seconds() > 0
                && units <= Limits.MAX_PART_UNITS_PER_SECOND * leg.seconds()
                && degrees <= MAX_DEGREES_PER_SECOND * leg.seconds())) {
            throw new IllegalArgumentException(part + " has a leg of " + Math.rint(units) + " units and " + degrees
                    + " degrees in " + leg.seconds() + " seconds; give it longer, as the limits are "
                    + Limits.MAX_PART_UNITS_PER_SECOND + " units and " + MAX_DEGREES_PER_SECOND + " degrees a second");
        }
    }

    private static double farthest(double pivot, int min, int max) {
        return Math.max(pivot - Fixed.toUnits(min), Fixed.toUnits(max) - pivot);
    }

    private static double length(double x, double y, double z) {
        return Math.sqrt(x * x + y * y + z * z);
    }
}
