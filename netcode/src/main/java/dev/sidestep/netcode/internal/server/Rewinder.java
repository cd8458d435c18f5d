package dev.sidestep.netcode.internal.server;

import dev.sidestep.ecs.internal.Engine;
import dev.sidestep.ecs.internal.EntityIds;
import dev.sidestep.ecs.internal.FieldSpec;
import dev.sidestep.ecs.internal.Identity;
import dev.sidestep.ecs.internal.Table;
import dev.sidestep.netcode.internal.snapshot.Cadence;
import dev.sidestep.netcode.internal.snapshot.Role;
import dev.sidestep.netcode.internal.snapshot.Shape;
import org.jspecify.annotations.Nullable;

/** Reads the past from the same quantised samples that clients were sent, and blends them as a client does. */
public final class Rewinder {
    private final WorldHistory history;
    private final Engine engine;
    private final Table table;
    private long frame;
    private double fraction;

    public Rewinder(WorldHistory history, Engine engine) {
        this.history = history;
        this.engine = engine;
        table = engine.table();
    }

    /** Goes to a moment before the latest tick, or as near to it as the frames that are kept allow. */
    public void goBack(double ticks) {
        Cadence cadence = history.cadence;
        double framesBack =
                (ticks - (double) (engine.tick() - cadence.tickOf(history.frame()))) / cadence.ticksPerFrame();
        framesBack = Math.max(0, Math.min(framesBack, cadence.historyFrames() - 1));
        frame = history.frame() - (long) Math.ceil(framesBack);
        fraction = Math.ceil(framesBack) - framesBack;
    }

    /** Whether the entity in a row was there at that moment, and has not teleported since. */
    public boolean wasThere(int row) {
        Track track = unbrokenTrack(row);
        return track != null && track.arrivalFrame <= frame;
    }

    /** A value at that moment. If the entity has since spawned or teleported, it is the first value after that. */
    public int get(int row, int lane) {
        Track track = unbrokenTrack(row);
        SampleHistory samples = track == null ? null : track.drawn;
        int index = samples == null ? Shape.ABSENT : samples.shape.indexOf(lane);
        if (track == null || samples == null || index == Shape.ABSENT || index == Shape.TELEPORTS) {
            return table.column(lane)[row];
        }
        FieldSpec field = samples.shape.field(index);
        int from = samples.values[samples.offsetOf(Math.max(frame, track.arrivalFrame)) + index];
        if (frame < track.arrivalFrame || fraction == 0 || !field.blends()) {
            return field.clamp(from);
        }
        int to = samples.values[samples.offsetOf(frame + 1) + index];
        return field.nearest(from + field.difference(from, to) * fraction);
    }

    /** Whether the client with this avatar predicts an entity, and so sees it in the present. */
    public boolean isPredicted(long entity, long avatar) {
        Track track = history.find(entity);
        return EntityIds.isOrDescendsFrom(entity, avatar) || (track != null && track.pinnedRole == Role.PREDICTED);
    }

    private @Nullable Track unbrokenTrack(int row) {
        Track track = history.find(table.id(row));
        return track != null && track.hasTeleports(table.column(Identity.TELEPORTS_LANE)[row]) ? track : null;
    }
}
