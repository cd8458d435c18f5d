/** The authoritative {@link dev.sidestep.netcode.Server} and the predicting {@link dev.sidestep.netcode.Client}. */
@NullMarked
package dev.sidestep.netcode;

import org.jspecify.annotations.NullMarked;
