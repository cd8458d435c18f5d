/** What the stored formats of all three library modules share: varints, and the wording of file errors. */
@NullMarked
package dev.sidestep.ecs.internal.io;

import org.jspecify.annotations.NullMarked;
