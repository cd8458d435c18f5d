/** The packet format below the link: checksummed handshake packets, and sealed ones with their replay protection. */
@NullMarked
package dev.sidestep.netcode.internal.session.packet;

import org.jspecify.annotations.NullMarked;
