package dev.sidestep.netcode.internal.client.prediction;

import dev.sidestep.ecs.internal.schema.Identity;
import dev.sidestep.ecs.internal.schema.Schema;
import dev.sidestep.netcode.internal.client.decode.Replica;
import dev.sidestep.netcode.internal.client.render.Overlay;
import java.util.Arrays;
import org.agrona.collections.IntArrayList;
import org.agrona.collections.LongArrayList;

/**
 * A remote entity's entry in the {@link Journal}. Reused.
 *
 * <p>It keeps <em>slots</em>: one for each lane, and then one for each component, which holds whether the entity has it. To
 * lack the first component is not to exist. A slot that has been written has an <em>origin</em>, its value as of the last
 * snapshot that was checked, and the writes since lead from there to its current value.
 */
final class WrittenEntity {
    final Overlay overlay;
    final IntArrayList slots = new IntArrayList();
    final int[] origin;
    final int[] current;
    long id;

    /** The tick of the last write that has passed into the origin. */
    long lastFoldedTick;

    /** Whether the origin holds a write that the server has not yet answered. */
    boolean isGuess;

    /** The snapshot that the origin was last taken from, or {@link Replica#NO_SNAPSHOT}. */
    long answerSnapshot;

    // The entity as it was played, while it has no row.
    final int[] lastValues;
    long lastMask;

    private final int laneCount;
    private final LongArrayList writeTicks = new LongArrayList();

    /** Each write's slot, above its value. */
    private final LongArrayList writes = new LongArrayList();

    WrittenEntity(Schema schema, Overlay overlay) {
        laneCount = schema.laneCount();
        this.overlay = overlay;
        origin = new int[laneCount + schema.components().size()];
        current = new int[origin.length];
        lastValues = new int[laneCount];
    }

    void begin(long entity) {
        id = entity;
        Arrays.fill(overlay.lanes, false);
        overlay.components = 0;
        slots.clear();
        rewind();
        lastFoldedTick = 0;
        isGuess = false;
        answerSnapshot = Replica.NO_SNAPSHOT;
    }

    int slotOf(int component) {
        return laneCount + component;
    }

    /** Starts to keep a slot that has this value, unless it is kept already. */
    void cover(int slot, int value) {
        if (slot < laneCount ? overlay.lanes[slot] : (overlay.components >>> (slot - laneCount) & 1) != 0) {
            return;
        }
        if (slot < laneCount) {
            overlay.lanes[slot] = true;
        } else {
            overlay.components |= 1L << (slot - laneCount);
        }
        slots.addInt(slot);
        origin[slot] = value;
        current[slot] = value;
    }

    void write(long tick, int slot, int value) {
        current[slot] = value;
        writeTicks.addLong(tick);
        writes.addLong((long) slot << Integer.SIZE | Integer.toUnsignedLong(value));
    }

    /** A mask with the covered components as they are in {@code values}, which is the origin or the current state. */
    long maskOver(long mask, int[] values) {
        long result = mask & ~overlay.components;
        for (long rest = overlay.components; rest != 0; rest &= rest - 1) {
            int component = Long.numberOfTrailingZeros(rest);
            result |= (long) values[slotOf(component)] << component;
        }
        return result;
    }

    boolean exists() {
        return (maskOver(Identity.MASK, current) & Identity.MASK) != 0;
    }

    /** Moves the origin on to a tick. */
    void foldThrough(long tick) {
        while (!writeTicks.isEmpty() && writeTicks.getLong(0) <= tick) {
            lastFoldedTick = writeTicks.removeAt(0);
            long write = writes.removeAt(0);
            origin[(int) (write >>> Integer.SIZE)] = (int) write;
            isGuess = true;
        }
    }

    /** Goes back to the origin. */
    void rewind() {
        writeTicks.clear();
        writes.clear();
        for (int i = 0; i < slots.size(); i++) {
            current[slots.getInt(i)] = origin[slots.getInt(i)];
        }
    }

    /** Whether the server has answered every write. */
    boolean isSettled() {
        return answerSnapshot != Replica.NO_SNAPSHOT && !isGuess && writes.isEmpty();
    }
}
