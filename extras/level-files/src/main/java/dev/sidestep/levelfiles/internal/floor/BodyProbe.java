package dev.sidestep.levelfiles.internal.floor;

import dev.sidestep.ecs.Fixed;
import dev.sidestep.levelfiles.internal.scene.Limits;
import dev.sidestep.levelfiles.internal.scene.Vector;
import dev.sidestep.movement.ArenaRules;
import dev.sidestep.movement.ArenaSetting;
import dev.sidestep.movement.RayCast;
import dev.sidestep.movement.level.Level;
import java.util.Optional;

/** Asks the level's collision where a default body has room. Everything is in units. */
final class BodyProbe {
    /** How far above a floor a ray starts, so as not to hit it. */
    static final double SKIN = 0.5;

    final double radius;
    final double height;
    final double step;

    private final ArenaRules rules;
    private final RayCast ray = new RayCast();

    BodyProbe(Level level) {
        rules = ArenaRules.builder(level).build();
        radius = rules.get(ArenaSetting.BODY_RADIUS);
        height = rules.get(ArenaSetting.BODY_HEIGHT);
        step = rules.get(ArenaSetting.STEP_HEIGHT);
    }

    double headroom(Vector feet) {
        Vector top = new Vector(feet.x(), feet.y(), Limits.MAX_UNITS + 1);
        return isRayFree(above(feet, SKIN), top) ? Double.POSITIVE_INFINITY : Fixed.toUnits(ray.z()) - feet.z();
    }

    /**
     * Whether the part of a body above step height can pass between two places. It is made slimmer, as the lattice may miss the
     * middle of a door.
     */
    boolean canPass(Vector from, Vector to) {
        Vector start = above(from, (step + height) / 2);
        Vector end = above(to, (step + height) / 2);
        return isRayFree(start, end) && isSweepFree(start, end, 0.75 * radius);
    }

    /** Where a body's feet come to rest over a point of floor, if it has a radius of room all round. */
    Optional<Vector> stand(Vector floor) {
        // A sweep's cylinder is as high as it is wide, so the body is two of them that overlap.
        Vector lowered = above(floor, height - radius - SKIN);
        if (isSweepFree(lowered, above(floor, radius - SKIN), radius)) {
            return Optional.empty();
        }
        Vector feet = new Vector(floor.x(), floor.y(), Fixed.toUnits(ray.z()) - radius);
        Vector chest = above(feet, height - radius);
        boolean fits = feet.z() - floor.z() <= radius + SKIN
                && isSweepFree(above(feet, radius + SKIN), above(chest, SKIN), radius);
        for (int eighth = 0; fits && eighth < 8; eighth++) {
            fits = isSweepFree(chest, chest.plus(new Vector(radius, 0, 0).turned(eighth * Math.PI / 4)), radius);
        }
        return fits ? Optional.of(feet) : Optional.empty();
    }

    /** How far a body sees along a heading, up to a range. */
    double sight(Vector feet, double heading, double range) {
        Vector eye = above(feet, height - radius);
        return isRayFree(eye, eye.plus(new Vector(range, 0, 0).turned(heading)))
                ? range
                : range * Fixed.toUnits(ray.fraction());
    }

    private boolean isRayFree(Vector from, Vector to) {
        ray.aim(
                Fixed.of(from.x()),
                Fixed.of(from.y()),
                Fixed.of(from.z()),
                Fixed.of(to.x()),
                Fixed.of(to.y()),
                Fixed.of(to.z()));
        return !ray.againstLevel(rules).isHit();
    }

    private boolean isSweepFree(Vector from, Vector to, double sweptRadius) {
        Vector move = to.minus(from);
        ray.sweep(
                Fixed.of(from.x()),
                Fixed.of(from.y()),
                Fixed.of(from.z()),
                Fixed.of(move.x()),
                Fixed.of(move.y()),
                Fixed.of(move.z()),
                Fixed.of(sweptRadius));
        return !ray.againstLevel(rules).isHit();
    }

    private static Vector above(Vector point, double units) {
        return new Vector(point.x(), point.y(), point.z() + units);
    }
}
