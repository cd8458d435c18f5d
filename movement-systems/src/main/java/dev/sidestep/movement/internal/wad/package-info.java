/** Reads WAD files and Doom demos, and plays the demos. */
@NullMarked
package dev.sidestep.movement.internal.wad;

import org.jspecify.annotations.NullMarked;
