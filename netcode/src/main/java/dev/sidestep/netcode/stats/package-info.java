/** What a server, a connection and a client count. */
@NullMarked
package dev.sidestep.netcode.stats;

import org.jspecify.annotations.NullMarked;
