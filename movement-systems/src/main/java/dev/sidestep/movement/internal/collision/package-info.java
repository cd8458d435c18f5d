/** The narrow phase: sweeps and overlap tests of one body, in fixed point for sectors and in doubles for triangles. */
@NullMarked
package dev.sidestep.movement.internal.collision;

import org.jspecify.annotations.NullMarked;
