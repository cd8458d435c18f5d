/** Finds the nearest place where a body fits, when it is spawned, teleported or detached. */
@NullMarked
package dev.sidestep.movement.internal.placement;

import org.jspecify.annotations.NullMarked;
