/** A cell's recent ticks, kept once for all its clients. */
@NullMarked
package dev.sidestep.netcode.internal.server.history;

import org.jspecify.annotations.NullMarked;
