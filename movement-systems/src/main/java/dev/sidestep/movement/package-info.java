/** Movement for a game: start at {@link dev.sidestep.movement.MovementRules}. */
@NullMarked
package dev.sidestep.movement;

import org.jspecify.annotations.NullMarked;
