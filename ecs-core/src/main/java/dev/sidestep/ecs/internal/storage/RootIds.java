package dev.sidestep.ecs.internal.storage;

import dev.sidestep.ecs.internal.schema.EntityIds;
import java.util.Arrays;
import java.util.BitSet;

/** Hands out root ids: the lowest free index, in its next generation. */
public final class RootIds {
    private final IndexAllocator taken = new IndexAllocator();
    private int[] generations = new int[64];

    /** Restores the state that a save holds: each index's latest generation, and which indexes are in use. */
    public static RootIds of(int[] generations, BitSet living) {
        RootIds ids = new RootIds();
        for (int generation : generations) {
            ids.age(ids.taken.takeLowest(), generation);
        }
        for (int index = living.nextClearBit(0); index < generations.length; index = living.nextClearBit(index + 1)) {
            ids.taken.release(index);
        }
        return ids;
    }

    /** The latest generation of each index, up to the last that has been used. */
    public int[] generations() {
        int count = generations.length;
        while (count > 0 && generations[count - 1] == 0) {
            count--;
        }
        return Arrays.copyOf(generations, count);
    }

    public long take() {
        int index = taken.takeLowest();
        ensure(index + 1);
        // The last generation of the first index is the match.
        int lastGeneration = EntityIds.MAX_GENERATION - (index == 0 ? 1 : 0);
        generations[index] = generations[index] % lastGeneration + 1;
        return EntityIds.of(index, generations[index], 0);
    }

    public void release(long id) {
        int index = EntityIds.index(id);
        if (EntityIds.lineage(id) == 0
                && index < generations.length
                && generations[index] == EntityIds.generation(id)) {
            taken.release(index);
        }
    }

    /** Sets an index's latest generation. */
    public void age(int index, int generation) {
        ensure(index + 1);
        generations[index] = generation;
    }

    public void copyFrom(RootIds other) {
        taken.copyFrom(other.taken);
        ensure(other.generations.length);
        System.arraycopy(other.generations, 0, generations, 0, other.generations.length);
        Arrays.fill(generations, other.generations.length, generations.length, 0);
    }

    private void ensure(int length) {
        if (length > generations.length) {
            generations = Arrays.copyOf(generations, Math.max(length, generations.length * 2));
        }
    }
}
