package dev.sidestep.netcode.internal.session.handshake;

import dev.sidestep.netcode.internal.crypto.TokenClaims;
import dev.sidestep.netcode.internal.session.ClientIdentity;
import org.jspecify.annotations.Nullable;

/** Who a handshake is for: a new client, with or without a token, or the holder of a live session's ticket. */
public record PendingClient(
        ClientIdentity identity, @Nullable TokenClaims token, boolean isReconnect) {}
