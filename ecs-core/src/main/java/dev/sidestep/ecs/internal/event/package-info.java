/** The events of a tick, and their delivery exactly once across replays. */
@NullMarked
package dev.sidestep.ecs.internal.event;

import org.jspecify.annotations.NullMarked;
