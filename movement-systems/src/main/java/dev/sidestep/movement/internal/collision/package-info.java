/** Swept collision and ray casts against a level and its bodies, in integers. */
@NullMarked
package dev.sidestep.movement.internal.collision;

import org.jspecify.annotations.NullMarked;
