/** Snapshots and rollback, with the sessions and sockets left out. */
@NullMarked
package dev.sidestep.bench.codec;

import org.jspecify.annotations.NullMarked;
