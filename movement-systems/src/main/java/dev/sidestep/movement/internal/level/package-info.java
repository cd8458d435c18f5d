/** The way in to the level classes for the loaders of files. */
@NullMarked
package dev.sidestep.movement.internal.level;

import org.jspecify.annotations.NullMarked;
