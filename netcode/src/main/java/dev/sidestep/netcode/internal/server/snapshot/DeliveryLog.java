package dev.sidestep.netcode.internal.server.snapshot;

import dev.sidestep.netcode.internal.codec.Baselines;
import dev.sidestep.netcode.internal.prefetch.WorkingSet;
import dev.sidestep.netcode.internal.server.interest.HandleTable;
import java.util.Arrays;

/**
 * Which handles each recent snapshot had an entry for, and which of those entries the client is known to have. Baselines are
 * chosen from it.
 */
final class DeliveryLog implements WorkingSet.ArrayOwner {
    /** Four seconds or more, which is twice the longest playable round trip. */
    private static final int SNAPSHOTS = 256;

    private static final int SENT = 0;
    private static final int ACKED = 1;

    /** The entries that say "at rest" or "gone", after which no more are sent once the client has one. Without {@link #SENT}, the bit says that none was sent for that reason. */
    private static final int FINAL = 2;

    private static final int STRIDE = 3;
    private static final int HANDLE_BITS = 16;
    private static final int HANDLE_MASK = (1 << HANDLE_BITS) - 1;

    // Bit n is set if the snapshot n before the current one was sent, and if any packet of it has arrived.
    long sentAges;
    long ackedAges;

    /** The age of the newest snapshot of which a packet has arrived, however old. */
    long newestAckedAge = Integer.MAX_VALUE;

    /** By snapshot, then each 64 handles, a word of each of the three sorts. */
    private long[] bits = new long[SNAPSHOTS * 2 * STRIDE];

    private int words = 2;
    private int snapshot;

    /** Names a packet: its snapshot, and the range of handles that it covers. */
    static long tagOf(int snapshot, int fromHandle, int toHandle) {
        return (long) snapshot << Integer.SIZE | (long) fromHandle << HANDLE_BITS | toHandle;
    }

    @Override
    public long loadArrays() {
        int ackedAge = (int) newestAckedAge;
        return bits[at(-1, 0)] + bits[at(1, 0)] + bits[at(ackedAge - 1, 0)] + bits[at(ackedAge + 1, 0)];
    }

    /** Moves on to the client's next snapshot, whether or not that will be sent. */
    void advance(int next) {
        snapshot = next;
        sentAges <<= 1;
        ackedAges <<= 1;
        newestAckedAge++;
    }

    /** Notes that the packet with this tag has arrived. */
    void acknowledge(long tag, HandleTable handles) {
        int age = snapshot - (int) (tag >> Integer.SIZE);
        if (age >= SNAPSHOTS) {
            return;
        }
        int fromHandle = (int) tag >>> HANDLE_BITS;
        int toHandle = (int) tag & HANDLE_MASK;
        ackedAges |= age < Long.SIZE ? 1L << age : 0;
        newestAckedAge = Math.min(newestAckedAge, age);
        for (int word = fromHandle / Long.SIZE; word < words && word * Long.SIZE < toHandle; word++) {
            int first = word * Long.SIZE;
            long range = (fromHandle > first ? -1L << fromHandle : -1)
                    & (toHandle < first + Long.SIZE ? ~(-1L << toHandle) : -1);
            long entries = bits[at(age, word) + SENT] & range;
            bits[at(age, word) + ACKED] |= entries;
            for (entries &= bits[at(age, word) + FINAL]; entries != 0; entries &= entries - 1) {
                handles.acknowledge(first + Long.numberOfTrailingZeros(entries), snapshot - age, snapshot);
            }
        }
    }

    /** Starts on the entries of the current snapshot, which is going to be sent. */
    void beginSending(int handleLimit) {
        while (words * Long.SIZE < handleLimit) {
            long[] wider = new long[2 * bits.length];
            for (int place = 0; place < SNAPSHOTS; place++) {
                System.arraycopy(bits, place * words * STRIDE, wider, 2 * place * words * STRIDE, words * STRIDE);
            }
            bits = wider;
            words *= 2;
        }
        Arrays.fill(bits, at(0, 0), at(0, 0) + STRIDE * words, 0);
        sentAges |= 1;
    }

    /** Notes the entries of 64 handles. */
    void markSent(int word, long sent, long finals) {
        bits[at(0, word) + SENT] = sent;
        bits[at(0, word) + FINAL] |= finals;
    }

    /** Notes that a handle is left out because the client has it at rest. */
    void markResting(int handle) {
        bits[at(0, handle / Long.SIZE) + FINAL] |= 1L << handle;
    }

    /** The newest of these ages at which a handle was so left out, as a baseline. */
    int restingBaselineOf(int handle, long ages) {
        for (long rest = ages; rest != 0; rest &= rest - 1) {
            int age = Long.numberOfTrailingZeros(rest);
            int at = at(age, handle / Long.SIZE);
            if (((bits[at + FINAL] & ~bits[at + SENT]) >>> handle & 1) != 0) {
                return age | Baselines.FROM_REST;
            }
        }
        return Baselines.NONE;
    }

    /**
     * Of 64 handles, those whose entries the client holds in all of these baselines.
     *
     * @param trustsDelivery whether to take what was sent as held
     */
    long heldInAll(int baselines, int word, boolean trustsDelivery) {
        long held = baselines == Baselines.NONE ? 0 : -1;
        for (int i = 0; i < Baselines.COUNT && Baselines.age(baselines, i) != 0; i++) {
            held &= bits[at(Baselines.age(baselines, i), word) + (trustsDelivery ? SENT : ACKED)];
        }
        return held;
    }

    /** The newest baselines that the client holds for one handle, among the ages whose bits are set. */
    int baselinesOf(int handle, long ages, boolean trustsDelivery) {
        long held = 0;
        for (long rest = ages; rest != 0 && Long.bitCount(held) < Baselines.COUNT; rest &= rest - 1) {
            int age = Long.numberOfTrailingZeros(rest);
            held |= (bits[at(age, handle / Long.SIZE) + (trustsDelivery ? SENT : ACKED)] >>> handle & 1) << age;
        }
        return Baselines.newestOf(held);
    }

    private int at(int age, int word) {
        return (((snapshot - age) & (SNAPSHOTS - 1)) * words + word) * STRIDE;
    }
}
