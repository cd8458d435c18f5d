/** The components and events of movement, which both rule sets share. */
@NullMarked
package dev.sidestep.movement.component;

import org.jspecify.annotations.NullMarked;
