/** The byte format of a set of rules and its level; not part of the public API. */
@NullMarked
package dev.sidestep.movement.internal.codec;

import org.jspecify.annotations.NullMarked;
