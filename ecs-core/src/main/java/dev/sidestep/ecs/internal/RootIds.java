package dev.sidestep.ecs.internal;

import java.util.Arrays;

/** Hands out root ids: the lowest free slot, in its next generation. */
public final class RootIds {
    private final Slots taken = new Slots();
    private int[] generations = new int[64];

    long take() {
        int slot = taken.takeLowest();
        ensure(slot + 1);
        generations[slot] = generations[slot] % EntityIds.MAX_GENERATION + 1;
        return EntityIds.of(slot, generations[slot], 0);
    }

    void release(long id) {
        int slot = EntityIds.slot(id);
        if (EntityIds.lineage(id) == 0 && slot < generations.length && generations[slot] == EntityIds.generation(id)) {
            taken.release(slot);
        }
    }

    /** Makes it as if the slot had been used this often, so that a test can reach the wrap. */
    public void age(int slot, int generation) {
        ensure(slot + 1);
        generations[slot] = generation;
    }

    void copyFrom(RootIds other) {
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
