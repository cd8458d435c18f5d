/** Casts rays and projectiles against a level, its moving parts and its bodies. */
@NullMarked
package dev.sidestep.movement.internal.ray;

import org.jspecify.annotations.NullMarked;
