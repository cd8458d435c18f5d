package dev.sidestep.netcode.internal.client;

import dev.sidestep.netcode.internal.snapshot.Role;
import dev.sidestep.netcode.internal.snapshot.SnapshotFormat;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.agrona.collections.Long2ObjectHashMap;
import org.jspecify.annotations.Nullable;

/** The entities that the server has told of, by slot and by id. One that is gone stays until its end has been shown. */
final class Replicas {
    /** Room for every slot, and as many again that are gone but still shown. */
    static final int MAX_REPLICAS = 2 * SnapshotFormat.MAX_SLOTS;

    final List<Replica> all = new ArrayList<>();

    /** Those that the client is to predict. */
    final List<Replica> predicted = new ArrayList<>();

    private final int historyFrames;
    private final Long2ObjectHashMap<Replica> byId = new Long2ObjectHashMap<>();
    private final List<Replica> spare = new ArrayList<>();
    private @Nullable Replica[] bySlot = new Replica[0];

    /** The frame in which each slot was last bound or freed. An older packet cannot change that. */
    private long[] slotFrames = new long[0];

    Replicas(int historyFrames) {
        this.historyFrames = historyFrames;
    }

    @Nullable
    Replica find(long id) {
        return byId.get(id);
    }

    @Nullable
    Replica inSlot(int slot) {
        return slot < bySlot.length ? bySlot[slot] : null;
    }

    long slotFrame(int slot) {
        return slot < slotFrames.length ? slotFrames[slot] : Replica.NO_FRAME;
    }

    /** Binds a slot to an entity, or changes the role of the one that it holds. */
    Replica bind(int slot, long id, Role role, boolean spawned, long frame) {
        Replica replica = byId.get(id);
        if (replica == null) {
            replica = spare.isEmpty() ? new Replica(historyFrames) : spare.remove(spare.size() - 1);
            replica.begin(id);
            replica.spawned = spawned;
            byId.put(id, replica);
            all.add(replica);
        }
        if (replica.slot != slot) {
            if (replica.slot != Replica.NO_SLOT) {
                free(replica.slot, false, frame);
            }
            free(slot, false, frame);
            bySlot[slot] = replica;
            replica.slot = slot;
            replica.goneFrame = Replica.NO_FRAME;
            replica.sinceFrame = frame;
            setRole(replica, role, frame);
        } else if (frame > replica.newestFrame) {
            setRole(replica, role, frame);
        }
        return replica;
    }

    private void setRole(Replica replica, Role role, long frame) {
        if (predicted.remove(replica) && !role.isPredicted()) {
            replica.sinceFrame = frame;
        }
        if (role.isPredicted()) {
            predicted.add(replica);
        }
        replica.role = role;
    }

    void free(int slot, boolean despawned, long frame) {
        if (slot >= bySlot.length) {
            int oldLength = bySlot.length;
            bySlot = Arrays.copyOf(bySlot, Math.max(64, 2 * slot));
            slotFrames = Arrays.copyOf(slotFrames, bySlot.length);
            Arrays.fill(slotFrames, oldLength, slotFrames.length, Replica.NO_FRAME);
        }
        Replica replica = bySlot[slot];
        if (replica != null) {
            replica.slot = Replica.NO_SLOT;
            replica.goneFrame = frame;
            replica.despawned = despawned;
            predicted.remove(replica);
        }
        bySlot[slot] = null;
        slotFrames[slot] = Math.max(slotFrames[slot], frame);
    }

    /** Forgets one that is gone. The last of {@link #all} takes its index. */
    void discard(int index) {
        Replica replica = all.get(index);
        all.set(index, all.get(all.size() - 1));
        all.remove(all.size() - 1);
        byId.remove(replica.id);
        spare.add(replica);
    }
}
