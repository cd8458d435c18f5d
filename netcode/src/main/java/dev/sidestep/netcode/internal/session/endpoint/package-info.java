/** A client's and a server's poll loops, which pass each packet to a handshake or a session. */
@NullMarked
package dev.sidestep.netcode.internal.session.endpoint;

import org.jspecify.annotations.NullMarked;
