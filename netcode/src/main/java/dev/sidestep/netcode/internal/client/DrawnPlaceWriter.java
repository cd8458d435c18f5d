package dev.sidestep.netcode.internal.client;

import dev.sidestep.ecs.internal.engine.Engine;
import dev.sidestep.ecs.internal.schema.FieldSpec;
import dev.sidestep.ecs.internal.schema.Schema;
import dev.sidestep.ecs.internal.storage.Table;
import dev.sidestep.netcode.internal.client.decode.Replica;
import dev.sidestep.netcode.internal.client.decode.SnapshotReader;
import dev.sidestep.netcode.internal.client.render.RenderState;
import dev.sidestep.netcode.internal.codec.Cadence;
import dev.sidestep.netcode.internal.codec.DrawnPlace;
import dev.sidestep.netcode.internal.codec.SampleLayout;
import dev.sidestep.netcode.internal.wire.BitWriter;
import java.util.List;

/** Tells the server where the entities that are predicted but not owned are drawn, so that it can judge a shot at them. */
final class DrawnPlaceWriter {
    private final Schema schema;
    private final Table table;
    private final RenderState renderState;
    private final SnapshotReader snapshots;

    // The frame that was noted last. One place more than a packet holds tells the server that some are left out.
    private final int[] handles = new int[DrawnPlace.MAX_COUNT + 1];
    private final long[] sampleTicks = new long[handles.length];
    private final long[][] offsets;
    private int count;

    DrawnPlaceWriter(Engine engine, RenderState renderState, SnapshotReader snapshots) {
        this.renderState = renderState;
        this.snapshots = snapshots;
        schema = engine.schema();
        table = engine.table();
        offsets = new long[handles.length][schema.dimensions()];
    }

    /** Notes the frame that is being shown, before ticks move the entities on. All commands of one poll react to it. */
    void noteFrame() {
        count = 0;
        // Entities with input are the hardest to predict, so they come first if not all fit.
        collect(true);
        collect(false);
    }

    /** Writes that frame, for the packet whose newest command is of this tick. */
    void write(BitWriter out, long tick) {
        out.writeCount(count);
        long previous = 0;
        for (int i = 0; i < Math.min(count, DrawnPlace.MAX_COUNT); i++) {
            int ticksBack = (int) Math.min(DrawnPlace.MAX_TICKS_BACK, tick - sampleTicks[i]);
            long place = DrawnPlace.of(handles[i], ticksBack, offsets[i]);
            DrawnPlace.write(out, place, previous, schema.dimensions());
            previous = place;
        }
    }

    private void collect(boolean isSteered) {
        List<Replica> predicted = renderState.replicas.predicted;
        for (int i = 0; i < predicted.size() && count < handles.length; i++) {
            Replica replica = predicted.get(i);
            SampleLayout layout = replica.layout(replica.newest());
            if (!replica.role.isOwn()
                    && schema.hasInput(layout.mask) == isSteered
                    && schema.isPlaced(layout.mask)
                    && !schema.attachment().isIn(layout.mask)
                    && renderState.isPredicted(replica.id)) {
                add(replica, layout);
            }
        }
    }

    private void add(Replica replica, SampleLayout layout) {
        int place = replica.newest();
        boolean isOnSample = true;
        for (int axis = 0; axis < schema.dimensions(); axis++) {
            int lane = schema.positionLane(axis);
            FieldSpec field = schema.field(lane);
            int drawn = renderState.value(table.row(replica.id), lane, true);
            int sample = layout.indexOf(lane) == SampleLayout.ABSENT
                    ? drawn
                    : field.quantise(replica.value(place, layout.indexOf(lane)));
            offsets[count][axis] = (long) field.toFixed(drawn) - field.toFixed(sample);
            isOnSample &= field.quantise(drawn) == sample;
        }
        Cadence cadence = renderState.cadence;
        boolean isResting = replica.isResting(place);
        // One that has long been at rest is where the server's own history has it.
        if (!isResting
                || !isOnSample
                || cadence.timeOfSnapshot(replica.newestSnapshot) > renderState.interpolationTime()) {
            handles[count] = replica.handle;
            sampleTicks[count++] = cadence.tickOf(isResting ? snapshots.newestSnapshot : replica.newestSnapshot);
        }
    }
}
