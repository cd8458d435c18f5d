/** The wire form of commands, samples and events, which a server and its clients share. */
@NullMarked
package dev.sidestep.netcode.internal.codec;

import org.jspecify.annotations.NullMarked;
