/** Standard constructions over the JDK's primitives: HMAC, HKDF, the Noise handshake and packet sealing. */
@NullMarked
package dev.sidestep.netcode.internal.crypto;

import org.jspecify.annotations.NullMarked;
