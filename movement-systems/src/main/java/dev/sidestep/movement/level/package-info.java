/** Immutable levels of sectors, lines, solid things and spawn points, and the builder that draws them. */
@NullMarked
package dev.sidestep.movement.level;

import org.jspecify.annotations.NullMarked;
