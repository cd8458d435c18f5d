/** Writes a cell to a file, and plays or verifies that file. */
@NullMarked
package dev.sidestep.netcode.recording;

import org.jspecify.annotations.NullMarked;
