/** The wire forms of state, events and input, which the server and the client share. */
@NullMarked
package dev.sidestep.netcode.internal.snapshot;

import org.jspecify.annotations.NullMarked;
