/** A client in a browser tab: its transport and its main loop. With this module on the class path, TeaVM compiles a game as it is. */
@NullMarked
package dev.sidestep.web.client;

import org.jspecify.annotations.NullMarked;
