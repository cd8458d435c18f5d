/** A simulation's declarations and state as a file holds them, and their mapping to a game that has changed since. */
@NullMarked
package dev.sidestep.netcode.internal.stored.state;

import org.jspecify.annotations.NullMarked;
