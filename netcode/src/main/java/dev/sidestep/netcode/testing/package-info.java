/** For a game's tests and debugging displays. Nothing here is needed to play. */
@NullMarked
package dev.sidestep.netcode.testing;

import org.jspecify.annotations.NullMarked;
