/** The demo in a browser tab: WebGL, the page's events and its menu. TeaVM compiles it, with the game, to WebAssembly. */
@NullMarked
package dev.sidestep.web.demo.page;

import org.jspecify.annotations.NullMarked;
