/** The systems and the base classes that both rule sets share. */
@NullMarked
package dev.sidestep.movement.internal.system;

import org.jspecify.annotations.NullMarked;
