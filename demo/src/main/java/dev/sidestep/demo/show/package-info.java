/** What a person sees and steers, in a window or a page: the game, the netcode made visible, and recordings. */
@NullMarked
package dev.sidestep.demo.show;

import org.jspecify.annotations.NullMarked;
