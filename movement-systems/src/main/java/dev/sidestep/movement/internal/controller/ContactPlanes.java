package dev.sidestep.movement.internal.controller;

import dev.sidestep.movement.internal.geometry.Vector;
import java.util.stream.Stream;

/** The surfaces that a body touches at one place, and the ways that they leave it to go. A scratch value. */
final class ContactPlanes {
    private static final int MAX_PLANES = 8;
    private static final double ROUNDING = 1e-9;

    private final Vector[] normals =
            Stream.generate(Vector::new).limit(MAX_PLANES).toArray(Vector[]::new);
    private final Vector candidate = new Vector();
    private final Vector best = new Vector();
    private final Vector fall = new Vector();
    private int count;

    void clear() {
        count = 0;
    }

    void add(Vector normal) {
        count = Math.min(count + 1, MAX_PLANES);
        normals[count - 1].set(normal);
    }

    /**
     * Replaces a move by the nearest one that enters no surface: along one of them, along a crease of two, or none at all. It is
     * never longer than before.
     */
    Vector project(Vector move) {
        best.set(0, 0, 0);
        for (int i = 0; i < count; i++) {
            offer(candidate.set(move).clip(normals[i]));
            for (int j = 0; j < i; j++) {
                candidate.setCross(normals[i], normals[j]).normalise();
                offer(candidate.scale(candidate.dot(move)));
            }
        }
        return move.set(best);
    }

    private void offer(Vector move) {
        for (int i = 0; i < count; i++) {
            if (move.dot(normals[i]) < -ROUNDING) {
                return;
            }
        }
        if (move.dot(move) > best.dot(best)) {
            best.set(move);
        }
    }

    /**
     * Whether the surfaces together hold a body up as walkable ground does, as in a level gully between steep sides. If so, the
     * ground's normal is the way that they push.
     */
    boolean supports(double minWalkNormalZ, Vector ground) {
        project(fall.set(0, 0, -1)).z += 1;
        if (fall.z < minWalkNormalZ * minWalkNormalZ) {
            return false;
        }
        ground.set(fall).normalise();
        return true;
    }
}
