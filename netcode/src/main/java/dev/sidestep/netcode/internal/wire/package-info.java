/** Packet buffers, and the bit-level reading and writing of them. */
@NullMarked
package dev.sidestep.netcode.internal.wire;

import org.jspecify.annotations.NullMarked;
