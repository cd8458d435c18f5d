/** Transports that stay inside the process. */
@NullMarked
package dev.sidestep.netcode.internal.transport;

import org.jspecify.annotations.NullMarked;
