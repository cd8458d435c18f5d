/** The extension that TeaVM loads while it compiles a game. */
@NullMarked
package dev.sidestep.web.client.internal.compiler;

import org.jspecify.annotations.NullMarked;
