package dev.sidestep.movement.internal.controller;

import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.movement.component.Movement;
import dev.sidestep.movement.internal.collision.Opening;
import dev.sidestep.movement.internal.geometry.Cylinder;

/** One body's tick, as a {@link Walker} is given it and leaves it. A scratch value, in fixed point. */
public final class MoveState {
    public static final int NOT_LANDED = -1;

    public final Cylinder body = new Cylinder();
    public final Velocity velocity = new Velocity();
    public final Opening opening = new Opening();
    public int velocityZ;
    public int gravity;
    public boolean startsGrounded;

    // The unit normal of the ground that it stands on.
    public int normalX;
    public int normalY;
    public int normalZ = Fixed.ONE;

    /** How many surfaces turned the body. */
    public int contacts;

    public int fallSpeed;

    /** Resets the ground to a flat one that belongs to no entity, which is also what a body in the air has. */
    public void standOnFlatGround() {
        normalX = 0;
        normalY = 0;
        normalZ = Fixed.ONE;
        opening.ground = Simulation.NO_ENTITY;
    }

    public boolean isGrounded() {
        return Movement.isGrounded(body.z, opening.floor, velocityZ);
    }
}
