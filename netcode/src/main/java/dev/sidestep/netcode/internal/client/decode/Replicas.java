package dev.sidestep.netcode.internal.client.decode;

import dev.sidestep.netcode.internal.codec.Role;
import dev.sidestep.netcode.internal.codec.SampleStore;
import dev.sidestep.netcode.internal.codec.SnapshotFormat;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.agrona.collections.Long2ObjectHashMap;
import org.jspecify.annotations.Nullable;

/** The entities that the server has told of, by handle and by id. One that is gone stays until its end has been shown. */
public final class Replicas {
    /** Room for every handle, and as many again that are gone but still shown. */
    static final int MAX_REPLICAS = 2 * SnapshotFormat.MAX_HANDLES;

    public final List<Replica> all = new ArrayList<>();

    /** Those that the client is to predict, and those that it still does until it {@linkplain #setPredicted lets them go}. */
    public final List<Replica> predicted = new ArrayList<>();

    final SampleStore samples;

    private final int historySnapshots;
    private final Long2ObjectHashMap<Replica> byId = new Long2ObjectHashMap<>();
    private final List<Replica> spare = new ArrayList<>();
    private @Nullable Replica[] byHandle = new Replica[0];

    /** The snapshot in which each handle was last bound or freed. An older packet cannot change that. */
    private long[] handleSnapshots = new long[0];

    public Replicas(int historySnapshots) {
        this.historySnapshots = historySnapshots;
        samples = new SampleStore(historySnapshots);
        for (int place = 0; place < historySnapshots; place++) {
            samples.open(place);
        }
    }

    public @Nullable Replica find(long id) {
        return byId.get(id);
    }

    @Nullable
    Replica withHandle(int handle) {
        return handle < byHandle.length ? byHandle[handle] : null;
    }

    long lastBoundOrFreed(int handle) {
        return handle < handleSnapshots.length ? handleSnapshots[handle] : Replica.NO_SNAPSHOT;
    }

    /** Binds a handle to an entity, or changes the role of the one that it holds. */
    Replica bind(int handle, long id, Role role, boolean spawned, long snapshot) {
        Replica replica = byId.get(id);
        if (replica == null) {
            replica = spare.isEmpty() ? new Replica(samples, historySnapshots) : spare.remove(spare.size() - 1);
            replica.begin(id);
            replica.spawned = spawned;
            byId.put(id, replica);
            all.add(replica);
        }
        if (replica.handle != handle) {
            if (replica.handle != Replica.NO_HANDLE) {
                free(replica.handle, false, snapshot);
            }
            free(handle, false, snapshot);
            byHandle[handle] = replica;
            replica.handle = handle;
            replica.goneSnapshot = Replica.NO_SNAPSHOT;
            replica.sinceSnapshot = snapshot;
            replica.roleChangeSnapshot = Replica.NO_SNAPSHOT;
            replica.role = role;
        } else if (snapshot > replica.newestSnapshot && role != replica.role) {
            replica.roleChangeSnapshot = snapshot;
            replica.role = role;
        }
        if (replica.role.isPredicted()) {
            setPredicted(replica, true);
        }
        return replica;
    }

    public void setPredicted(Replica replica, boolean isPredicted) {
        if (isPredicted && !replica.isPredicted) {
            predicted.add(replica);
        } else if (!isPredicted && replica.isPredicted) {
            predicted.remove(replica);
        }
        replica.isPredicted = isPredicted;
    }

    void free(int handle, boolean despawned, long snapshot) {
        if (handle >= byHandle.length) {
            int oldLength = byHandle.length;
            byHandle = Arrays.copyOf(byHandle, Math.max(64, 2 * handle));
            handleSnapshots = Arrays.copyOf(handleSnapshots, byHandle.length);
            Arrays.fill(handleSnapshots, oldLength, handleSnapshots.length, Replica.NO_SNAPSHOT);
        }
        Replica replica = byHandle[handle];
        if (replica != null) {
            replica.handle = Replica.NO_HANDLE;
            replica.goneSnapshot = snapshot;
            replica.despawned = despawned;
            // A predicted entity is already shown past its last samples. Interpolating them would make it reappear.
            replica.sinceSnapshot = replica.isPredicted ? snapshot : replica.sinceSnapshot;
            setPredicted(replica, false);
        }
        byHandle[handle] = null;
        handleSnapshots[handle] = Math.max(handleSnapshots[handle], snapshot);
    }

    /** Forgets one that is gone. The last of {@link #all} takes its index. */
    public void discard(int index) {
        Replica replica = all.get(index);
        all.set(index, all.get(all.size() - 1));
        all.remove(all.size() - 1);
        byId.remove(replica.id);
        spare.add(replica);
    }
}
