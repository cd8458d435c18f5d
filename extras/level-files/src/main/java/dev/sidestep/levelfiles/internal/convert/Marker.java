package dev.sidestep.levelfiles.internal.convert;

import dev.sidestep.levelfiles.internal.scene.Bounds;
import dev.sidestep.levelfiles.internal.scene.SceneNode;
import dev.sidestep.levelfiles.internal.scene.Shape;
import dev.sidestep.levelfiles.internal.scene.Transform;
import dev.sidestep.levelfiles.internal.scene.Vector;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** An object that only shows where a spawn point, a volume or something of the game's is. Everything here is in the level's axes and units. */
final class Marker {
    /** The edges of this many corners are tried as the direction of a volume. A box has 36. */
    private static final int MAX_EDGES_TRIED = 36;

    /** A direction has to be clearly better to replace the node's own. */
    private static final double CLEARLY_SMALLER = 0.99;

    /** An upright box, turned by {@code heading} radians. */
    record Box(Vector centre, Vector size, double heading) {
        double footprint() {
            return size.x() * size.y();
        }
    }

    private final SceneNode node;
    private final Transform toLevel;
    private final List<Vector> corners = new ArrayList<>();

    Marker(SceneNode node, Transform toLevel) {
        this.node = node;
        this.toLevel = toLevel;
        Shape shape = node.shape();
        if (shape != null) {
            shape.forEachTriangle(toLevel.applyBefore((a, b, c) -> Collections.addAll(corners, a, b, c)));
        } else {
            // Blender draws an empty's cube from -1 to 1.
            for (int bits = 0; bits < 8; bits++) {
                corners.add(toLevel.apply(new Vector(sign(bits & 1), sign(bits & 2), sign(bits & 4))));
            }
        }
    }

    /** An empty's origin, or the middle of a mesh's underside. */
    Vector feet() {
        if (node.shape() == null) {
            return toLevel.origin();
        }
        Box box = boxAlong(0);
        return box.centre().minus(new Vector(0, 0, box.size().z() / 2));
    }

    /** The way that a body at the marker looks, in radians. */
    double facing() {
        if (node.transform() == null) {
            Vector middle = corners.stream().reduce(Vector.ZERO, Vector::plus).times(1.0 / corners.size());
            return Collections.max(
                            corners,
                            Comparator.comparingDouble(
                                    corner -> corner.minus(middle).horizontalLength()))
                    .minus(middle)
                    .heading();
        }
        // Blender's single arrow runs along the file's y. While that stands upright, forward is -z, as in Godot.
        return toLevel.yAxis().isSteep()
                ? toLevel.zAxis().times(-1).heading()
                : toLevel.yAxis().heading();
    }

    /** The box around it along the node's x, or along an edge if the turn is baked into the corners, as it is in OBJ. */
    Box box() {
        Box best = boxAlong((toLevel.xAxis().isSteep() ? toLevel.zAxis() : toLevel.xAxis()).heading());
        for (int i = 1; i < Math.min(corners.size(), MAX_EDGES_TRIED); i++) {
            Box along = boxAlong(corners.get(i).minus(corners.get(i - 1)).heading());
            if (along.footprint() < CLEARLY_SMALLER * best.footprint()) {
                best = along;
            }
        }
        return best;
    }

    private Box boxAlong(double heading) {
        Vector along = new Vector(1, 0, 0).turned(heading);
        Vector across = new Vector(-along.y(), along.x(), 0);
        Bounds bounds = new Bounds();
        corners.forEach(corner -> bounds.add(new Vector(corner.dot(along), corner.dot(across), corner.z())));
        return new Box(bounds.centre().turned(heading), bounds.size(), heading);
    }

    private static int sign(int bit) {
        return bit == 0 ? -1 : 1;
    }
}
