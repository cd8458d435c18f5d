package dev.sidestep.movement.internal.controller;

import dev.sidestep.ecs.Fixed;
import dev.sidestep.movement.internal.Limits;
import dev.sidestep.movement.internal.collision.CylinderSweep;
import dev.sidestep.movement.internal.geometry.Cylinder;
import dev.sidestep.movement.internal.geometry.Vector;
import dev.sidestep.movement.internal.mesh.Triangle;
import org.jspecify.annotations.Nullable;

/**
 * Walks a body over meshes: along slopes at an unchanged horizontal speed, up steps, and along walls. Whatever is
 * too steep to walk on is a wall.
 */
final class GroundMove implements HorizontalSlider {
    /** The body finds the ground again after at most this many units, so that it follows the ground at any speed. */
    static final double STRETCH = 16;

    private static final int MAX_SWEEPS = 16;

    /** The cosine of a quarter of a degree. Walls that differ by less are one. */
    private static final double SAME_WALL = 0.99999;

    /** Horizontal, in units a tick. Each wall that the body meets clips it. */
    final Vector velocity = new Vector();

    int contacts;

    private final MeshBody body;
    private final StepClimber steps;
    private final double dropDistance;
    private final double thrust;
    private final Vector remaining = new Vector();
    private final Vector move = new Vector();
    private final Vector wish = new Vector();
    private final Vector wall = new Vector();
    private final Vector lastWall = new Vector();
    private final Vector lastSurface = new Vector();
    private final Vector placeOfTurn = new Vector();
    private final Vector probe = new Vector();
    private final Vector before = new Vector();

    // How the stretch began, in case it must be walked again.
    private final Vector startFeet = new Vector();
    private final Vector startVelocity = new Vector();
    private final Vector startGround = new Vector();

    /**
     * @param dropDistance how far under the body the ground is looked for, in units
     * @param thrust the speed that the keys add in a tick
     */
    GroundMove(MeshBody body, double dropDistance, double thrust) {
        this.body = body;
        this.dropDistance = dropDistance;
        this.thrust = thrust;
        steps = new StepClimber(body, velocity);
    }

    @Override
    public int slide(Cylinder shape, Velocity push, int stepHeight) {
        body.load(shape);
        velocity.setFixed(push.x, push.y, 0);
        contacts = 0;
        wish.set(velocity);
        cross(remaining.set(velocity), Fixed.toUnits(stepHeight));
        body.store();
        return contacts;
    }

    /** Walks for a share of a tick, and returns whether the body is still on the ground. */
    boolean walk(double share, double stepHeight) {
        int stretches = Math.max(1, (int) Math.ceil(velocity.length() * share / STRETCH));
        boolean isGrounded = true;
        wish.set(velocity);
        for (int i = 0; i < stretches; i++) {
            if (isGrounded) {
                isGrounded = walkStretch(share / stretches, stepHeight);
            } else {
                cross(remaining.set(velocity).scale(share / stretches), 0);
            }
            if (!isGrounded) {
                body.ground.set(0, 0, 1);
            }
        }
        return isGrounded;
    }

    private boolean walkStretch(double share, double stepHeight) {
        int startContacts = contacts;
        startFeet.set(body.feet);
        startVelocity.set(velocity);
        startGround.set(body.ground);
        for (double step = stepHeight; ; step = 0) {
            cross(remaining.set(velocity).scale(share), step);
            if (settle(velocity.length() * share)) {
                break;
            }
            move.set(0, 0, startFeet.z - body.feet.z);
            if (!steps.hasStepped() || move.z >= 0 || !body.probe(body.feet, body.height, move)) {
                return false;
            }
            // The step has led onto something too steep to stand on, and the body would hop up and slide off for ever.
            contacts = startContacts;
            body.feet.set(startFeet);
            body.ground.set(startGround);
            velocity.set(startVelocity);
        }
        if (hasPassedAKink()) {
            body.feet.set(placeOfTurn);
            velocity.set(0, 0, 0);
            return settle(0);
        }
        return true;
    }

    /** Moves for a share of a tick without keeping to the ground, for a body that has met a slope on its way up. */
    void skim(double share) {
        wish.set(velocity);
        cross(remaining.set(velocity).scale(share), 0);
    }

    /**
     * The foot of a leaning wall bends where the ground does. A body that presses into such a bend is in a corner, though it meets
     * only one wall, and would swing to and fro across it.
     */
    private boolean hasPassedAKink() {
        return lastWall.length() > 0
                && move.set(wish).clip(lineOnGround(probe.set(lastSurface))).dot(velocity) < 0;
    }

    /** Turns a wall's normal into that of its line on the ground's plane, as seen from above. */
    private Vector lineOnGround(Vector normal) {
        normal.add(body.ground, -normal.z / body.ground.z).z = 0;
        return normal.normalise();
    }

    /** Lowers the body onto the ground after a horizontal move of this length. Returns false if it must fall instead. */
    private boolean settle(double travel) {
        if (steps.isOnRiser()
                && body.probe(body.feet, body.height, move.set(0, 0, -dropDistance))
                && !body.hitGround()) {
            body.feet.add(move, Math.max(0, body.hit.fraction));
            body.ground.set(0, 0, 1);
            return true;
        }
        before.set(body.feet);
        boolean isGrounded = body.descend(dropDistance, travel + 1);
        // Down a steep bank ahead, the body must fall: gliding to its foot at once would be a burst of speed.
        if (isGrounded && move.set(body.feet).add(before, -1).dot(velocity) > MeshBody.SAME_PLACE * velocity.length()) {
            body.feet.set(before);
            return false;
        }
        return isGrounded;
    }

    /** Makes a horizontal move along the ground's plane, climbing or sliding along what it meets. The vector is used up. */
    private void cross(Vector left, double stepHeight) {
        steps.reset();
        lastWall.set(0, 0, 0);
        boolean mayDuck = stepHeight > 0;
        for (int sweeps = 0; sweeps < MAX_SWEEPS && contacts < Limits.MAX_CONTACTS && left.length() > 0; sweeps++) {
            double share = body.advance(move.set(left.x, left.y, body.riseOver(left)));
            if (share == 1) {
                return;
            }
            left.scale(1 - share);
            if (body.hitWalkable()) {
                body.standOnHit();
                steps.clearLift();
                continue;
            }
            wall.set(body.hit.normal);
            if (mayDuck && isOverhead(body.hit.face)) {
                mayDuck = false;
                if (duck()) {
                    continue;
                }
            } else if (stepHeight > 0 && steps.climb(stepHeight)) {
                continue;
            }
            if (!turn(left, share == 0)) {
                velocity.set(0, 0, 0);
                return;
            }
        }
    }

    /** Turns the move along the wall. Returns false if the body is in a corner, where it would only jitter. */
    private boolean turn(Vector left, boolean hasStayed) {
        lastSurface.set(wall);
        placeOfTurn.set(body.feet);
        lineOnGround(wall);
        contacts++;
        left.clip(wall);
        velocity.clip(wall);
        boolean isWedged = hasStayed && left.dot(lastWall) < -CylinderSweep.PARALLEL;
        // A slow body stops where two walls meet, or it would swing to and fro across a blunt corner. If the keys lead
        // on from there, it goes on in the next tick.
        boolean isInBend =
                !hasStayed && velocity.length() < thrust && lastWall.length() > 0 && wall.dot(lastWall) < SAME_WALL;
        lastWall.set(wall);
        return !isWedged && !isInBend && velocity.dot(wish) > CylinderSweep.PARALLEL * wish.length();
    }

    private boolean isOverhead(@Nullable Triangle face) {
        return face != null && Fixed.toUnits(face.bounds.minZ) > body.feet.z + body.height / 2;
    }

    /**
     * Lowers a body that has hit its head, in case the ground has dropped away and it fits under. Returns whether that changed
     * anything.
     */
    private boolean duck() {
        double z = body.feet.z;
        before.set(body.ground);
        steps.clearLift();
        return body.descend(dropDistance, 0)
                && (z - body.feet.z > CylinderSweep.MARGIN
                        || before.add(body.ground, -1).length() > CylinderSweep.MARGIN);
    }
}
