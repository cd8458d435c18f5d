/** The world in three dimensions: the level, the players and their fire. */
@NullMarked
package dev.sidestep.demo.picture;

import org.jspecify.annotations.NullMarked;
