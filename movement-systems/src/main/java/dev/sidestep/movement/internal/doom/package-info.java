/** The Doom rules' systems, in the order that DoomRuleSet lists, and their collision. */
@NullMarked
package dev.sidestep.movement.internal.doom;

import org.jspecify.annotations.NullMarked;
