package dev.sidestep.movement.internal.controller;

import dev.sidestep.ecs.Fixed;
import dev.sidestep.movement.internal.collision.CylinderSweep;
import dev.sidestep.movement.internal.collision.TriangleSpace;
import dev.sidestep.movement.internal.geometry.Vector;
import dev.sidestep.movement.internal.mesh.Triangle;

/** Lifts a walking body onto a step of a mesh. A step's riser is its front, and its tread is its top. Lengths are in units. */
final class StepClimber {
    /** How far past an upright riser the tread is looked for. */
    private static final double TREAD_DEPTH = 0.125;

    /** How far past the foot of a leaning riser it is looked for, at most. */
    private static final double MAX_RISER_DEPTH = 32;

    private static final double LEAST_PROBE_HEIGHT = 0.125;

    private final MeshBody body;
    private final Vector velocity;
    private final Vector wall = new Vector();
    private final Vector move = new Vector();
    private final Vector probe = new Vector();
    private final Vector before = new Vector();

    /** How far steps have lifted the body over the last ground that it stood on. It counts against the next step's height. */
    private double lift;

    private boolean hasStepped;
    private boolean isOnRiser;

    /** @param velocity the walker's own, which is only read */
    StepClimber(MeshBody body, Vector velocity) {
        this.body = body;
        this.velocity = velocity;
    }

    /** Starts on a new move. */
    void reset() {
        lift = 0;
        hasStepped = false;
        isOnRiser = false;
    }

    /** Notes that the body is back on the ground, so that the next step may be of the full height. */
    void clearLift() {
        lift = 0;
    }

    /** Whether this move has climbed anything. */
    boolean hasStepped() {
        return hasStepped;
    }

    /** Whether this move has climbed a leaning riser, so that the body may be over the riser and not yet over the tread. */
    boolean isOnRiser() {
        return isOnRiser;
    }

    /** Lifts the body to the top of what it has just hit, if that is walkable, within a step's height, and has headroom. */
    boolean climb(double stepHeight) {
        // The probes for the tread may start inside triangles, which must not mark the body itself as sunk.
        boolean isSunk = body.hit.isSunk;
        wall.set(body.hit.normal);
        boolean hasClimbed = tryClimb(stepHeight);
        body.hit.isSunk = isSunk;
        return hasClimbed;
    }

    private boolean tryClimb(double stepHeight) {
        if (lift > 0 && body.probe(body.feet, body.height, move.set(0, 0, -lift)) && body.hitGround()) {
            lift *= Math.max(0, body.hit.fraction);
        }
        double rise = stepHeight - lift;

        // A surface that faces down is an overhang, not a riser.
        if (rise <= 0 || wall.horizontalLength() == 0 || wall.z < -CylinderSweep.MARGIN) {
            return false;
        }
        // The tread behind a leaning riser most likely starts at the top of the triangle that was hit.
        // If not, look further in, up to where the riser would be a whole step high.
        Triangle face = body.hit.face;
        double lean = face == null || body.walkableFace() != null ? 0 : Math.max(0, wall.z) / wall.horizontalLength();
        double lastDepth = Math.min(MAX_RISER_DEPTH, lean * rise);
        double depth = face == null
                ? 0
                : Math.min(lastDepth, lean * Math.max(0, Fixed.toUnits(face.bounds.maxZ) - body.feet.z));
        while (findsTop(TREAD_DEPTH + depth, rise)) {
            if (body.hitGround()) {
                return mount(rise * (1 - body.hit.fraction), rise, depth > TREAD_DEPTH);
            }
            if (depth == lastDepth) {
                break;
            }
            depth = Math.min(lastDepth, depth + lastDepth / 2);
        }
        return false;
    }

    /** Lowers a raised body onto the obstacle, at some depth past its face. Returns false if it is higher than that. */
    private boolean findsTop(double depth, double rise) {
        // The head stays where it is, so a low ceiling rules out only the steps that are too high for it.
        double height = Math.max(LEAST_PROBE_HEIGHT, body.height - rise);
        probe.set(wall.x, wall.y, 0).normalise().scale(-depth).add(body.feet, 1).z += rise;
        return !body.isBlocked(probe, height)
                && body.probe(probe, height, move.set(0, 0, -rise))
                && !body.hit.startsInside;
    }

    /** Raises the body to the tread that was found. Returns false, with the body unmoved, if something overhead is in the way. */
    private boolean mount(double topHeight, double maxRise, boolean leansBack) {
        // A body that steps onto a ramp from the side must rise to where its whole base rests on the slope.
        Triangle face = leansBack ? null : body.walkableFace();
        double rise = face == null
                ? topHeight
                : Math.max(
                        topHeight,
                        Math.min(
                                maxRise,
                                face.restingHeight(body.feet.x, body.feet.y, body.radius + TriangleSpace.SKIN)
                                        - body.feet.z));
        probe.set(0, 0, 1);
        if (face != null) {
            probe.set(face.normal);
        }
        before.set(body.feet);
        body.glide(0, 0, rise);
        move.set(body.feet).add(before, -1);
        if (move.z <= 0 || move.z < 0.9 * topHeight || move.dot(velocity) < -TREAD_DEPTH * velocity.length()) {
            body.feet.set(before);
            return false;
        }
        lift += move.z;
        hasStepped = true;
        isOnRiser |= leansBack;
        body.ground.set(probe);
        return true;
    }
}
