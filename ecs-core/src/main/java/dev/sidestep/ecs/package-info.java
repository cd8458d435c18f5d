/**
 * The deterministic core: a {@link dev.sidestep.ecs.Game} declares components and systems once, and every {@link
 * dev.sidestep.ecs.Simulation} of it computes the same bits from the same inputs.
 */
@NullMarked
package dev.sidestep.ecs;

import org.jspecify.annotations.NullMarked;
