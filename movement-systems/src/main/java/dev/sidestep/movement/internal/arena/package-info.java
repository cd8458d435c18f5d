/** The arena rules' systems, in the order that ArenaRuleSet lists. */
@NullMarked
package dev.sidestep.movement.internal.arena;

import org.jspecify.annotations.NullMarked;
