/** Each client's commands, from the packet to the tick. */
@NullMarked
package dev.sidestep.netcode.internal.server.input;

import org.jspecify.annotations.NullMarked;
