/** Which entities and events each client is told of. */
@NullMarked
package dev.sidestep.netcode.internal.server.interest;

import org.jspecify.annotations.NullMarked;
