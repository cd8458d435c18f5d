/** Opens and closes a web server. Nothing here or below is API. */
@NullMarked
package dev.sidestep.web.server.internal;

import org.jspecify.annotations.NullMarked;
