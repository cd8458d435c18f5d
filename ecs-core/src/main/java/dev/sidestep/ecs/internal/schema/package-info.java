/** A game's components, fields and events laid out as lanes, and the layout of an entity id. */
@NullMarked
package dev.sidestep.ecs.internal.schema;

import org.jspecify.annotations.NullMarked;
