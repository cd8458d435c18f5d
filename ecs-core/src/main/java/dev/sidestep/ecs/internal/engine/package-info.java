/** Runs ticks over the table, and saves and compares its state. */
@NullMarked
package dev.sidestep.ecs.internal.engine;

import org.jspecify.annotations.NullMarked;
