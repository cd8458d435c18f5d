/** Checks that turn a wrong thread, a wrong moment or a missing JVM flag into a clear error. */
@NullMarked
package dev.sidestep.ecs.internal.guard;

import org.jspecify.annotations.NullMarked;
