package dev.sidestep.movement.internal.placement;

import dev.sidestep.movement.internal.collision.Opening;
import dev.sidestep.movement.internal.geometry.Cylinder;

/** Finds room for a body that has been detached, which may be in a wall: an attachment's offset ignores the level. */
public interface Placer {
    /** Moves the body to about the nearest place where it fits, and gives the opening there. With none near, it stays. */
    void place(Cylinder body, Opening opening);
}
