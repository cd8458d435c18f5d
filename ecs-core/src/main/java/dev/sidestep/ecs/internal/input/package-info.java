/** A player's input on its way from a device to one command a tick. */
@NullMarked
package dev.sidestep.ecs.internal.input;

import org.jspecify.annotations.NullMarked;
