/** The broad phase: grids that find the walls, bodies and sector near a place. */
@NullMarked
package dev.sidestep.movement.internal.spatial;

import org.jspecify.annotations.NullMarked;
