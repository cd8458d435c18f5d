/** Reads Doom's WAD maps for play under either rule set, and traces Doom demos on them. */
@NullMarked
package dev.sidestep.movement.wad;

import org.jspecify.annotations.NullMarked;
