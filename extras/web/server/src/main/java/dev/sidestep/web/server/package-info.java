/** Lets browsers join a server. {@link dev.sidestep.web.server.WebServer} is the whole API. */
@NullMarked
package dev.sidestep.web.server;

import org.jspecify.annotations.NullMarked;
