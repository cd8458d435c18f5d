/** The save file: a header, and one whole state. */
@NullMarked
package dev.sidestep.netcode.internal.stored.save;

import org.jspecify.annotations.NullMarked;
