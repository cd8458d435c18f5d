/** What the module's packages share and a game does not see. */
@NullMarked
package dev.sidestep.movement.internal;

import org.jspecify.annotations.NullMarked;
