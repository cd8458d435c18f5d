/** Opening WebTransport and WebSocket links, and keeping one open. */
@NullMarked
package dev.sidestep.web.client.internal.link;

import org.jspecify.annotations.NullMarked;
