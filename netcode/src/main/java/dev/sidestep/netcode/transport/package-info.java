/** Carries unreliable packets between opaque peers: over UDP, over several transports at once, or through a simulated bad link. */
@NullMarked
package dev.sidestep.netcode.transport;

import org.jspecify.annotations.NullMarked;
