/** The bridge to Artemis, which matches entities to systems and holds what a game attaches to them. */
@NullMarked
package dev.sidestep.ecs.internal.artemis;

import org.jspecify.annotations.NullMarked;
