package dev.sidestep.levelfiles.internal.convert;

import dev.sidestep.levelfiles.internal.scene.Limits;
import dev.sidestep.levelfiles.internal.scene.Motion;
import dev.sidestep.levelfiles.internal.scene.NodeName;
import dev.sidestep.levelfiles.internal.scene.Refusal;
import dev.sidestep.levelfiles.internal.scene.SceneNode;
import dev.sidestep.levelfiles.internal.scene.Suffix;
import dev.sidestep.levelfiles.internal.scene.Transform;
import dev.sidestep.levelfiles.internal.scene.Vector;
import dev.sidestep.movement.level.Mesh;
import dev.sidestep.movement.level.MovingPart;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;

/** An animated node and its children, on their way to becoming a moving part. */
final class Mover {
    private static final int SAMPLES_PER_SECOND = 30;
    private static final double LEAST_TURN_RADIANS = 1e-5;

    /** How far an axis may be from where a turn about z alone would put it, as a share of its length. */
    private static final double MAX_TILT = 0.01;

    /** Godot loops an animation whose name starts or ends like this. */
    private static final Pattern LOOPING = Pattern.compile("^(loop|cycle)|(loop|cycle)$", Pattern.CASE_INSENSITIVE);

    final NodeName name;
    final MeshSet meshes;

    /** From the node to the level, at the first keyframe. */
    final Transform start;

    private final Motion motion;
    private final Transform parent;
    private final double[] keySeconds;
    private final Extent extent;

    Mover(SceneNode node, Transform parent, Extent extent) {
        name = node.name();
        motion = motionOf(node);
        this.parent = parent;
        this.extent = extent;
        meshes = new MeshSet(extent);
        keySeconds = motion.keySeconds();
        start = parent.times(motion.at(keySeconds[0]));
    }

    private Motion motionOf(SceneNode node) {
        Motion given = node.motion();
        if (node.transform() == null) {
            throw refusal("needs an animation, which OBJ cannot hold", "export the level as glTF");
        } else if (given == null || given.keySeconds().length < 2) {
            throw refusal("has no animation", "give it two or more keyframes, and export with animation");
        } else if (given.jumps()) {
            throw refusal("jumps between keyframes", "set their interpolation to linear or Bezier");
        }
        return given;
    }

    /** Makes the part once all its meshes are there, unless the level is out of range. */
    Optional<MovingPart> build(String partName) {
        Mesh[] shape = meshes.build().toArray(Mesh[]::new);
        if (shape.length == 0 && extent.isInRange()) {
            throw refusal("has no triangles", "give it a mesh, or make it the parent of one");
        }
        Vector offset = meshes.bounds.centre().minus(start.origin());
        Vector half = meshes.bounds.size().times(0.5);
        double reach =
                new Vector(Math.abs(offset.x()) + half.x(), Math.abs(offset.y()) + half.y(), 0).horizontalLength();
        if (!Double.isFinite(reach)) {
            return Optional.empty();
        }
        List<Pose> poses = PathThinner.thin(sample(), reach);
        Pose last = poses.get(poses.size() - 1);
        if (poses.size() == 2
                && last.origin().equals(start.origin())
                && Math.abs(last.turnRadians()) < LEAST_TURN_RADIANS) {
            throw refusal("never moves", "give it keyframes that differ, and export with sampled animation");
        }
        for (Pose pose : poses) {
            Vector at = pose.origin();
            extent.add(
                    new Vector(
                            Math.abs(at.x()) + reach,
                            Math.abs(at.y()) + reach,
                            Math.abs(at.z() + offset.z()) + half.z()),
                    name);
        }
        return extent.isInRange() ? Optional.of(build(MovingPart.builder(partName, shape), poses)) : Optional.empty();
    }

    private MovingPart build(MovingPart.Builder part, List<Pose> poses) {
        part.pivot(start.origin().x(), start.origin().y());
        for (int i = 1; i < poses.size(); i++) {
            Pose from = poses.get(i - 1);
            Pose to = poses.get(i);
            Vector move = to.origin().minus(from.origin());
            part.moveAndTurn(
                    move.x(),
                    move.y(),
                    move.z(),
                    Math.toDegrees(to.turnRadians() - from.turnRadians()),
                    to.seconds() - from.seconds());
        }
        NodeName animation = NodeName.of(motion.name());
        if (name.has(Suffix.LOOP)
                || animation.has(Suffix.LOOP)
                || LOOPING.matcher(animation.base()).find()) {
            part.looping();
        }
        try {
            return part.build();
        } catch (IllegalArgumentException e) {
            throw new Refusal(String.valueOf(e.getMessage()), "move its keyframes further apart in time");
        }
    }

    private List<Pose> sample() {
        if (keySeconds[keySeconds.length - 1] - keySeconds[0] > Limits.MAX_PATH_SECONDS) {
            throw refusal("takes more than " + Limits.MAX_PATH_SECONDS + " seconds", "shorten its animation");
        }
        Pose last = new Pose(keySeconds[0], start.origin(), 0);
        List<Pose> poses = new ArrayList<>(List.of(last));
        for (int key = 1; key < keySeconds.length; key++) {
            double span = keySeconds[key] - keySeconds[key - 1];
            // Two keyframes can be half a circle apart. A sample between them tells which way round.
            int steps = Math.max(2, (int) (span * SAMPLES_PER_SECOND));
            for (int step = 1; step <= steps; step++) {
                last = poseAt(keySeconds[key - 1] + span * step / steps, last);
                poses.add(last);
            }
        }
        return poses;
    }

    private Pose poseAt(double seconds, Pose previous) {
        Transform now = parent.times(motion.at(seconds));
        Function<Transform, Vector> levelAxis = start.xAxis().isSteep() ? Transform::zAxis : Transform::xAxis;
        double turn = levelAxis.apply(now).heading() - levelAxis.apply(start).heading();
        if (!(isTurned(start.xAxis(), turn, now.xAxis())
                && isTurned(start.yAxis(), turn, now.yAxis())
                && isTurned(start.zAxis(), turn, now.zAxis()))) {
            throw refusal(
                    String.format(Locale.ROOT, "tilts or changes size at %.2f seconds", seconds),
                    "animate only its location and its rotation about the upright axis");
        }
        return new Pose(
                seconds,
                now.origin(),
                previous.turnRadians() + Math.IEEEremainder(turn - previous.turnRadians(), 2 * Math.PI));
    }

    private static boolean isTurned(Vector before, double radians, Vector after) {
        return before.turned(radians).minus(after).length() <= MAX_TILT * before.length();
    }

    Refusal refusal(String fault, String cure) {
        return new Refusal("mover " + name + " " + fault, cure);
    }
}
