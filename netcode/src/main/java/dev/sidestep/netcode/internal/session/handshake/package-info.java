/** Key exchange and admission, with the cookies and rate limits that guard them, and the routes that they yield. */
@NullMarked
package dev.sidestep.netcode.internal.session.handshake;

import org.jspecify.annotations.NullMarked;
