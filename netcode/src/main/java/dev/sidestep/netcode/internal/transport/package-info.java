/** Transports that stay inside the process, and the parts that the public ones share. */
@NullMarked
package dev.sidestep.netcode.internal.transport;

import org.jspecify.annotations.NullMarked;
