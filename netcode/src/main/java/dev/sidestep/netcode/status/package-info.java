/** What servers and clients count, and why a connection ends. */
@NullMarked
package dev.sidestep.netcode.status;

import org.jspecify.annotations.NullMarked;
