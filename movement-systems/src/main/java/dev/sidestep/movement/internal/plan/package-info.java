/** The plane geometry that turns the shapes given to a level builder into lines. */
@NullMarked
package dev.sidestep.movement.internal.plan;

import org.jspecify.annotations.NullMarked;
