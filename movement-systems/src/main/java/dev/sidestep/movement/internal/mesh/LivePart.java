package dev.sidestep.movement.internal.mesh;

import dev.sidestep.movement.internal.Internals;
import dev.sidestep.movement.internal.geometry.Box;
import dev.sidestep.movement.internal.geometry.Path;
import dev.sidestep.movement.internal.geometry.Vector;
import dev.sidestep.movement.level.MovingPart;

/** A moving part in one simulation: its entity, and where it is in this tick and was in the last. */
public final class LivePart {
    public final MovingPart part;
    public final Timetable timetable;

    /** For a caller's own use. */
    public final Pose scratchPose;

    /** All that it covers in either tick. */
    public final Box bounds = new Box();

    /** {@code NO_ENTITY} while the simulation has no entity for the part. Nothing then collides with it. */
    public long entity;

    final TriangleIndex triangles;
    final Pose pose;
    private final Pose lastPose;
    private final Vector scratch = new Vector();
    private double place = -1;
    private double lastPlace = -1;
    private boolean hasMoved;

    LivePart(MovingPart part, TriangleIndex triangles, int tickRateHz) {
        Path path = Internals.of(part);
        this.part = part;
        this.triangles = triangles;
        timetable = new Timetable(path, tickRateHz);
        pose = new Pose(path.pivotX(), path.pivotY());
        lastPose = new Pose(path.pivotX(), path.pivotY());
        scratchPose = new Pose(path.pivotX(), path.pivotY());
    }

    /** Takes its places along the path in the last tick and in this one. */
    public void moveTo(double before, double now) {
        if (before == lastPlace && now == place) {
            return;
        }
        lastPlace = before;
        place = now;
        timetable.poseAt(before, lastPose);
        timetable.poseAt(now, pose);
        hasMoved = pose.turnRadians() != lastPose.turnRadians()
                || scratch.set(pose.offset).add(lastPose.offset, -1).length() > 0;
        bounds.clear();
        if (!triangles.bounds.isEmpty()) {
            lastPose.cover(triangles.bounds, false, bounds, scratch);
            pose.cover(triangles.bounds, false, bounds, scratch);
        }
    }

    public boolean hasMoved() {
        return hasMoved;
    }

    /** Takes a point along with the part's move of this tick. */
    public Vector carry(Vector point) {
        return hasMoved ? pose.apply(lastPose.undo(point)) : point;
    }
}
