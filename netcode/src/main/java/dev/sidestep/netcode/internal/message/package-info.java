/** What a message is: the game's records as bytes, the engine's own, and their limits. */
@NullMarked
package dev.sidestep.netcode.internal.message;

import org.jspecify.annotations.NullMarked;
