package dev.sidestep.netcode.internal.snapshot;

import dev.sidestep.ecs.internal.EntityIds;
import dev.sidestep.netcode.internal.wire.BitReader;
import dev.sidestep.netcode.internal.wire.BitWriter;

/**
 * The parts of a snapshot that its writer and its reader must agree on; docs/protocol.md has the whole layout.
 *
 * <p>Each entity that a client knows has a <em>slot</em>, a small number of that client's own, and a snapshot holds at
 * most one <em>entry</em> for each slot, in rising order.
 */
public final class SnapshotFormat {
    /** The most entities that one client knows at a time. Any more wait until a slot is free. */
    public static final int MAX_SLOTS = 4096;

    public static final int FRAME_BITS = 20;

    /** Times on the wire are in this fraction of a tick. */
    public static final int STEPS_PER_TICK = 64;

    public static final int HOLD_ORDER = 6;
    public static final int ENTRY_COUNT_ORDER = 4;
    public static final int ENTRY_KIND_BITS = 2;

    /** A delta against baselines as old as those of the previous delta. */
    public static final int SAME_BASELINES = 0;

    /** A delta that states the ages of its baselines. */
    public static final int NEW_BASELINES = 1;

    /** The entity's id, role, components and whole sample. It binds the slot. */
    public static final int FULL = 2;

    /** The entity was despawned or is out of view. It frees the slot. */
    public static final int GONE = 3;

    private static final int ID_SLOT_ORDER = 6;
    private static final Role[] ROLES = Role.values();

    private SnapshotFormat() {}

    public static void writeId(BitWriter out, long id) {
        out.writeGolomb(EntityIds.slot(id), ID_SLOT_ORDER);
        out.writeCount(EntityIds.generation(id) - 1);
        out.writeCount(EntityIds.lineage(id));
    }

    public static long readId(BitReader in) {
        int slot = in.readGolomb(ID_SLOT_ORDER, EntityIds.MAX_SLOTS - 1);
        int generation = in.readCount(EntityIds.MAX_GENERATION - 1) + 1;
        return EntityIds.of(slot, generation, in.readCount(EntityIds.MAX_LINEAGE));
    }

    public static void writeRole(BitWriter out, Role role) {
        for (int code = 0; code < ROLES.length; code++) {
            if (ROLES[code] == role) {
                out.write(code, Role.BITS);
            }
        }
    }

    public static Role readRole(BitReader in) {
        int code = in.readInt(Role.BITS);
        if (code >= ROLES.length) {
            in.fail();
            return Role.DRAWN;
        }
        return ROLES[code];
    }
}
