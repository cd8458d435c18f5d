package dev.sidestep.netcode.internal.session;

import dev.sidestep.netcode.internal.crypto.TokenClaims;
import dev.sidestep.netcode.internal.session.packet.CloseReason;
import dev.sidestep.netcode.status.DisconnectReason;
import java.time.InstantSource;
import java.util.BitSet;
import org.agrona.collections.Long2ObjectHashMap;
import org.jspecify.annotations.Nullable;

/** The server's open sessions, and the rule for admitting another. */
public final class SessionTable {
    private final @Nullable Session[] slots;
    private final BitSet taken = new BitSet();
    private final Long2ObjectHashMap<Session> byClientId = new Long2ObjectHashMap<>();
    private final Long2ObjectHashMap<Session> byTicketId = new Long2ObjectHashMap<>();
    private final SpentTokens spentTokens = new SpentTokens(SpentTokens.LIMIT);
    private final InstantSource wallClock;

    public SessionTable(int maxClients, InstantSource wallClock) {
        this.slots = new Session[maxClients];
        this.wallClock = wallClock;
    }

    /** Why a client with this token, or with none, cannot have a new session now; null if it can. */
    public @Nullable CloseReason refusal(@Nullable TokenClaims token) {
        CloseReason refusal = token == null ? null : spentTokens.refusal(token, wallClock.millis());
        boolean replaces = token != null && byClientId.containsKey(token.clientId);
        if (refusal == null && !replaces && size() == slots.length) {
            return new CloseReason(DisconnectReason.SERVER_FULL, "");
        }
        return refusal;
    }

    public int freeSlot() {
        return taken.nextClearBit(0);
    }

    public void add(Session session, @Nullable TokenClaims token) {
        if (token != null) {
            spentTokens.spend(token, wallClock.millis());
        }
        slots[session.slot()] = session;
        taken.set(session.slot());
        byClientId.put(session.clientId(), session);
        byTicketId.put(session.identity.ticketId(), session);
    }

    public void remove(Session session) {
        slots[session.slot()] = null;
        taken.clear(session.slot());
        byClientId.remove(session.clientId());
        byTicketId.remove(session.identity.ticketId());
    }

    public int size() {
        return byClientId.size();
    }

    /** One past the highest slot in use. */
    public int slotLimit() {
        return taken.length();
    }

    public @Nullable Session inSlot(int slot) {
        return slots[slot];
    }

    public @Nullable Session withClientId(long clientId) {
        return byClientId.get(clientId);
    }

    public @Nullable Session withTicketId(long ticketId) {
        return byTicketId.get(ticketId);
    }
}
