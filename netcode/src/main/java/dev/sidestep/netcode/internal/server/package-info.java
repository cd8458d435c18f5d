/** A server's connections and cells, and the order of its tick. */
@NullMarked
package dev.sidestep.netcode.internal.server;

import org.jspecify.annotations.NullMarked;
