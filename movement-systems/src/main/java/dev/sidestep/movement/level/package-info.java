/** Immutable levels of sectors or of meshes, with their spawn points, volumes and moving parts, and the builders that make them. */
@NullMarked
package dev.sidestep.movement.level;

import org.jspecify.annotations.NullMarked;
