/** The TCP port: the page's files and WebSockets. */
@NullMarked
package dev.sidestep.web.server.internal.http;

import org.jspecify.annotations.NullMarked;
