/** Carries unreliable packets between opaque peers: over UDP, in memory, or through a simulated bad link. */
@NullMarked
package dev.sidestep.netcode.transport;

import org.jspecify.annotations.NullMarked;
