/** How a poll runs: on one thread at a time, with helpers, and with its failures held until it ends. */
@NullMarked
package dev.sidestep.netcode.internal.poll;

import org.jspecify.annotations.NullMarked;
