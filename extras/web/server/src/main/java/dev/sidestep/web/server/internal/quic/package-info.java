/** The UDP port: WebTransport. */
@NullMarked
package dev.sidestep.web.server.internal.quic;

import org.jspecify.annotations.NullMarked;
