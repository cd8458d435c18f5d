/** The server's side of replication: history, interest, snapshots and buffered input. */
@NullMarked
package dev.sidestep.netcode.internal.server;

import org.jspecify.annotations.NullMarked;
