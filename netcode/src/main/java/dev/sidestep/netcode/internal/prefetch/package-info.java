/** Loads a client's state into the processor's cache ahead of its turn. */
@NullMarked
package dev.sidestep.netcode.internal.prefetch;

import org.jspecify.annotations.NullMarked;
