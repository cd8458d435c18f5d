/** A client's clocks. */
@NullMarked
package dev.sidestep.netcode.internal.client.time;

import org.jspecify.annotations.NullMarked;
