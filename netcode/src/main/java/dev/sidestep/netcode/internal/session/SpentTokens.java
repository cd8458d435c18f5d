package dev.sidestep.netcode.internal.session;

import dev.sidestep.netcode.internal.crypto.TokenClaims;
import dev.sidestep.netcode.internal.session.packet.CloseReason;
import dev.sidestep.netcode.status.DisconnectReason;
import java.util.Comparator;
import java.util.PriorityQueue;
import org.agrona.collections.LongHashSet;
import org.jspecify.annotations.Nullable;

/**
 * The tokens that have opened a session. When the list is full, the one that expires first is forgotten, and every
 * token that expires no later counts as expired from then on. So none works twice, even if the wall clock is set back.
 */
final class SpentTokens {
    static final int LIMIT = 65_536;

    private record Spent(long serial, long expiryEpochMillis) {}

    private final PriorityQueue<Spent> byExpiry =
            new PriorityQueue<>(Comparator.comparingLong(Spent::expiryEpochMillis));
    private final LongHashSet serials = new LongHashSet();
    private final int limit;
    private long forgottenUpToMillis = Long.MIN_VALUE;

    SpentTokens(int limit) {
        this.limit = limit;
    }

    /** Why the token cannot open a session; null if it can. */
    @Nullable
    CloseReason refusal(TokenClaims token, long nowEpochMillis) {
        if (token.expiryEpochMillis <= Math.max(nowEpochMillis, forgottenUpToMillis)) {
            return new CloseReason(DisconnectReason.EXPIRED_TOKEN, "");
        }
        return serials.contains(token.serial) ? new CloseReason(DisconnectReason.BAD_TOKEN, "it has been used") : null;
    }

    void spend(TokenClaims token, long nowEpochMillis) {
        serials.add(token.serial);
        byExpiry.add(new Spent(token.serial, token.expiryEpochMillis));
        while (!byExpiry.isEmpty()
                && (byExpiry.size() > limit || byExpiry.element().expiryEpochMillis() <= nowEpochMillis)) {
            Spent first = byExpiry.remove();
            serials.remove(first.serial());
            forgottenUpToMillis = Math.max(forgottenUpToMillis, first.expiryEpochMillis());
        }
    }
}
