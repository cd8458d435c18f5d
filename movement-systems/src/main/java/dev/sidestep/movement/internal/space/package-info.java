/** Collision queries on a level and its bodies, in integers, and the indexes that keep them local. */
@NullMarked
package dev.sidestep.movement.internal.space;

import org.jspecify.annotations.NullMarked;
