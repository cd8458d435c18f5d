/** Vectors, boxes, cylinders, triangles and paths as plain values, which know nothing of a level. */
@NullMarked
package dev.sidestep.movement.internal.geometry;

import org.jspecify.annotations.NullMarked;
