/** Encrypted connections over a transport: handshake, admission, keep-alives, address changes and closing. */
@NullMarked
package dev.sidestep.netcode.internal.session;

import org.jspecify.annotations.NullMarked;
