/** A client's connection, and the order of its poll. */
@NullMarked
package dev.sidestep.netcode.internal.client;

import org.jspecify.annotations.NullMarked;
