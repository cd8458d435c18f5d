/** Who may join a server, how a client returns to its slot, and why a connection ended. */
@NullMarked
package dev.sidestep.netcode.security;

import org.jspecify.annotations.NullMarked;
