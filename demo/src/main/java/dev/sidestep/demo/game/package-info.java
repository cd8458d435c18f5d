/** The demo's game without its picture: weapons, scores, NPCs, names and chat, on the public API alone. */
@NullMarked
package dev.sidestep.demo.game;

import org.jspecify.annotations.NullMarked;
