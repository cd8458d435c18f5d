package dev.sidestep.netcode.internal.session;

import dev.sidestep.netcode.internal.crypto.TokenClaims;
import org.jspecify.annotations.Nullable;

/** Who a handshake is for: a newcomer, with or without a token, or the holder of a live session's ticket. */
record Applicant(ClientIdentity identity, @Nullable TokenClaims token, boolean returning) {}
