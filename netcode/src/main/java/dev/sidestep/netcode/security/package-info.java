/** Who may join a server, and how a client returns to its slot. */
@NullMarked
package dev.sidestep.netcode.security;

import org.jspecify.annotations.NullMarked;
