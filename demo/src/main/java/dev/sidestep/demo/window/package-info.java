/** The game in a window: the picture, the controls, the netcode made visible, and the viewer of recordings. */
@NullMarked
package dev.sidestep.demo.window;

import org.jspecify.annotations.NullMarked;
