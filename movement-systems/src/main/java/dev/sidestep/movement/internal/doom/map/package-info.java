/** A level as Doom indexes it, with Doom's arithmetic: the blockmap, the nodes and the side tests. */
@NullMarked
package dev.sidestep.movement.internal.doom.map;

import org.jspecify.annotations.NullMarked;
