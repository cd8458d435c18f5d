package dev.sidestep.netcode.internal.server.interest;

import dev.sidestep.ecs.internal.storage.IndexAllocator;
import dev.sidestep.netcode.internal.codec.Role;
import dev.sidestep.netcode.internal.prefetch.WorkingSet;
import java.util.Arrays;

/**
 * What one client has been told of each entity that it knows, by <em>handle</em>: the small number that names the entity in
 * this client's snapshots. It is one flat array, since it is read from end to end for every snapshot.
 *
 * <p>Snapshot numbers are cut to ints here, and only their differences are used.
 */
public final class HandleTable implements WorkingSet.ArrayOwner {
    public static final int NONE = -1;

    // The states of a handle.
    public static final int FREE = 0;
    public static final int LIVE = 1;

    /** Just out of view. Nothing is sent, so that an entity which is back at once never flickers. */
    public static final int FADING = 2;

    /** Its end is being sent, until that is acknowledged. */
    public static final int GONE = 3;

    // The record of one handle.
    private static final int ENTITY = 0;
    private static final int FLAGS = 1;
    private static final int SINCE_SNAPSHOT = 2;
    private static final int ACKED_SNAPSHOT = 3;
    private static final int STRIDE = 4;

    // The flags.
    private static final int STATE_MASK = 0x3;
    private static final int ROLE_SHIFT = 2;
    private static final int ROLE_MASK = 0xF << ROLE_SHIFT;
    private static final int IS_LIFE_EVENT = 1 << 6;
    private static final int WAS_SENT = 1 << 7;
    private static final int WAS_PREDICTED = 1 << 8;
    private static final int WAIT_SHIFT = 9;
    private static final int MAX_WAIT = (1 << 20) - 1;
    private static final int LIVE_AND_INTERPOLATED = LIVE | Role.INTERPOLATED.code << ROLE_SHIFT;

    /** A restart this soon after another keeps the note that the entity was predicted. */
    private static final int RECENT_SNAPSHOTS = 32;

    private final IndexAllocator taken = new IndexAllocator();
    private int[] records = new int[128 * STRIDE];

    /** For each 64 handles, those that stayed as they were in this snapshot, and whose entities are interpolated and moving. */
    private long[] steadyMovers = new long[2];

    private int limit;
    private int knownCount;

    /** One more than the highest handle in use. */
    public int limit() {
        return limit;
    }

    @Override
    public long loadArrays() {
        long sum = steadyMovers[0];
        // Four records fill a cache line. The processor finds the rest of a long table by itself.
        for (int handle = 0; handle < Math.min(limit, 128); handle += 4) {
            sum += entity(handle);
        }
        return sum;
    }

    /** How many are live or fading. */
    int knownCount() {
        return knownCount;
    }

    /** The index of the entity, or {@link #NONE} for a handle that is gone and no longer follows it. */
    public int entity(int handle) {
        return records[handle * STRIDE + ENTITY];
    }

    public int state(int handle) {
        return flags(handle) & STATE_MASK;
    }

    public Role role(int handle) {
        return Role.ofCode((flags(handle) & ROLE_MASK) >>> ROLE_SHIFT);
    }

    public long steadyMovers(int word) {
        return steadyMovers[word];
    }

    void setSteadyMovers(int word, long handles) {
        steadyMovers[word] = handles;
    }

    /** The usual case, in one comparison. */
    public boolean isLiveAndInterpolated(int handle) {
        return (flags(handle) & (STATE_MASK | ROLE_MASK)) == LIVE_AND_INTERPOLATED;
    }

    /** Whether a handle, which may be any number that a client has sent, is that of an entity in view. */
    public boolean names(int handle, int entity) {
        return handle < limit && state(handle) == LIVE && entity(handle) == entity;
    }

    /** Whether the client predicts the entity with this index. It searches the whole table. */
    public boolean predicts(int entity) {
        for (int handle = 0; handle < limit; handle++) {
            if (names(handle, entity)) {
                return role(handle).isPredicted();
            }
        }
        return false;
    }

    public boolean wasPredictedWithin(int handle, int snapshot, int snapshots) {
        return role(handle).isPredicted()
                || ((flags(handle) & WAS_PREDICTED) != 0 && age(handle, snapshot) <= snapshots);
    }

    /** Whether it came by spawning, and once it is gone, whether it went by despawning. */
    public boolean isLifeEvent(int handle) {
        return (flags(handle) & IS_LIFE_EVENT) != 0;
    }

    boolean wasSent(int handle) {
        return (flags(handle) & WAS_SENT) != 0;
    }

    public void markSent(int handle) {
        records[handle * STRIDE + FLAGS] |= WAS_SENT;
    }

    /** For how many snapshots it has been left out, or has been fading. */
    public int waitedSnapshots(int handle) {
        return flags(handle) >>> WAIT_SHIFT;
    }

    public void setWaitedSnapshots(int handle, int count) {
        setFlags(handle, -1 << WAIT_SHIFT, Math.min(MAX_WAIT, count) << WAIT_SHIFT);
    }

    /** The snapshots since the handle's last {@link #restart}, and so the greatest age that a baseline may have. */
    public long age(int handle, int snapshot) {
        return Integer.toUnsignedLong(snapshot - records[handle * STRIDE + SINCE_SNAPSHOT]);
    }

    /** The age of the newest "at rest" or "gone" that the client is known to have. It is above {@link #age} if there is none. */
    public long ackedAge(int handle, int snapshot) {
        return Integer.toUnsignedLong(snapshot - records[handle * STRIDE + ACKED_SNAPSHOT]);
    }

    /** Notes that such an entry of an earlier snapshot has arrived. */
    public void acknowledge(int handle, int ackedSnapshot, int snapshot) {
        if (snapshot - ackedSnapshot < ackedAge(handle, snapshot)) {
            records[handle * STRIDE + ACKED_SNAPSHOT] = ackedSnapshot;
        }
    }

    /** Gives an entity the lowest free handle below {@code below}, or returns {@link #NONE}. */
    int take(int entity, int below) {
        int handle = taken.takeLowest();
        if (handle >= below) {
            taken.release(handle);
            return NONE;
        }
        if (handle * STRIDE == records.length) {
            records = Arrays.copyOf(records, 2 * records.length);
            steadyMovers = Arrays.copyOf(steadyMovers, 2 * steadyMovers.length);
        }
        limit = Math.max(limit, handle + 1);
        records[handle * STRIDE + ENTITY] = entity;
        return handle;
    }

    /** Gives a handle a new state and role. No earlier entry can serve as a baseline or as an acknowledgement after this. */
    void restart(int handle, int state, Role role, boolean isLifeEvent, int snapshot) {
        boolean wasPredicted = state(handle) == LIVE && wasPredictedWithin(handle, snapshot, RECENT_SNAPSHOTS);
        setFlags(handle, WAS_PREDICTED, wasPredicted ? WAS_PREDICTED : 0);
        setState(handle, state);
        setFlags(handle, ROLE_MASK | IS_LIFE_EVENT, role.code << ROLE_SHIFT | (isLifeEvent ? IS_LIFE_EVENT : 0));
        records[handle * STRIDE + SINCE_SNAPSHOT] = snapshot;
        records[handle * STRIDE + ACKED_SNAPSHOT] = snapshot - 1;
    }

    void setState(int handle, int state) {
        if (state != state(handle)) {
            steadyMovers[handle / Long.SIZE] &= ~(1L << handle);
            knownCount += (isKnown(state) ? 1 : 0) - (isKnown(state(handle)) ? 1 : 0);
            setFlags(handle, STATE_MASK | -1 << WAIT_SHIFT, state);
        }
    }

    void forgetEntity(int handle) {
        records[handle * STRIDE + ENTITY] = NONE;
    }

    void free(int handle) {
        setState(handle, FREE);
        records[handle * STRIDE + FLAGS] = FREE;
        taken.release(handle);
        while (limit > 0 && state(limit - 1) == FREE) {
            limit--;
        }
    }

    private static boolean isKnown(int state) {
        return state == LIVE || state == FADING;
    }

    private int flags(int handle) {
        return records[handle * STRIDE + FLAGS];
    }

    private void setFlags(int handle, int mask, int bits) {
        records[handle * STRIDE + FLAGS] = (flags(handle) & ~mask) | bits;
    }
}
