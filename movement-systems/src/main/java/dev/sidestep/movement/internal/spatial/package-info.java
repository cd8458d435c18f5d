/** The broad phase in two dimensions: grids that find the walls, bodies and sector near a place. */
@NullMarked
package dev.sidestep.movement.internal.spatial;

import org.jspecify.annotations.NullMarked;
