package dev.sidestep.netcode.internal.session;

import dev.sidestep.netcode.internal.crypto.TokenClaims;
import dev.sidestep.netcode.status.DisconnectReason;
import java.time.InstantSource;
import java.util.BitSet;
import org.agrona.collections.Long2ObjectHashMap;
import org.jspecify.annotations.Nullable;

/** The server's open sessions, and the rule for who may join them. */
final class Roster {
    private final @Nullable Session[] slots;
    private final BitSet taken = new BitSet();
    private final Long2ObjectHashMap<Session> byClientId = new Long2ObjectHashMap<>();
    private final Long2ObjectHashMap<Session> byTicketId = new Long2ObjectHashMap<>();
    private final SpentTokens spentTokens = new SpentTokens(SpentTokens.LIMIT);
    private final InstantSource wallClock;

    Roster(int maxClients, InstantSource wallClock) {
        this.slots = new Session[maxClients];
        this.wallClock = wallClock;
    }

    /** Why a client with this token, or with none, cannot have a new session now; null if it can. */
    @Nullable
    CloseReason objection(@Nullable TokenClaims token) {
        CloseReason objection = token == null ? null : spentTokens.objection(token, wallClock.millis());
        boolean replaces = token != null && byClientId.containsKey(token.clientId);
        if (objection == null && !replaces && size() == slots.length) {
            return new CloseReason(DisconnectReason.SERVER_FULL, "");
        }
        return objection;
    }

    int freeSlot() {
        return taken.nextClearBit(0);
    }

    void add(Session session, @Nullable TokenClaims token) {
        if (token != null) {
            spentTokens.spend(token, wallClock.millis());
        }
        slots[session.slot()] = session;
        taken.set(session.slot());
        byClientId.put(session.clientId(), session);
        byTicketId.put(session.identity.ticketId(), session);
    }

    void remove(Session session) {
        slots[session.slot()] = null;
        taken.clear(session.slot());
        byClientId.remove(session.clientId());
        byTicketId.remove(session.identity.ticketId());
    }

    int size() {
        return byClientId.size();
    }

    /** One past the highest slot in use. */
    int slotLimit() {
        return taken.length();
    }

    @Nullable
    Session inSlot(int slot) {
        return slots[slot];
    }

    @Nullable
    Session withClientId(long clientId) {
        return byClientId.get(clientId);
    }

    @Nullable
    Session withTicketId(long ticketId) {
        return byTicketId.get(ticketId);
    }
}
