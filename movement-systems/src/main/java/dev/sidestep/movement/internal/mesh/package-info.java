/** The broad phase in three dimensions: trees that find the triangles and volumes near a place, with moving parts posed. */
@NullMarked
package dev.sidestep.movement.internal.mesh;

import org.jspecify.annotations.NullMarked;
