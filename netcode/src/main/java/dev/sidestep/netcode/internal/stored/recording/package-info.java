/** The recording file: how a cell's ticks are encoded, handed to a writer thread, and read back. */
@NullMarked
package dev.sidestep.netcode.internal.stored.recording;

import org.jspecify.annotations.NullMarked;
