/** The table of entities and their columns, and lists of its rows. */
@NullMarked
package dev.sidestep.ecs.internal.storage;

import org.jspecify.annotations.NullMarked;
