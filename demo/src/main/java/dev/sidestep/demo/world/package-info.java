/** The demo's built-in levels, and the standard bot that runs about in them. */
@NullMarked
package dev.sidestep.demo.world;

import org.jspecify.annotations.NullMarked;
