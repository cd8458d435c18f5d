/** The number rules, indexes and collision of the Doom rules; not part of the public API. */
@NullMarked
package dev.sidestep.movement.internal.doom;

import org.jspecify.annotations.NullMarked;
