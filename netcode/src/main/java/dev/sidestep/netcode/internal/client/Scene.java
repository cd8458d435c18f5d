package dev.sidestep.netcode.internal.client;

import dev.sidestep.ecs.internal.Audience;
import dev.sidestep.ecs.internal.FieldSpec;
import dev.sidestep.ecs.internal.Identity;
import dev.sidestep.ecs.internal.Schema;
import dev.sidestep.ecs.internal.Table;
import java.util.ArrayList;
import java.util.List;
import org.agrona.collections.Long2ObjectHashMap;
import org.agrona.collections.LongArrayList;
import org.jspecify.annotations.Nullable;

/**
 * The entities as the game knows them. Rows come and go during a rollback; figures change only with its outcome, and
 * the game hears of each change once the simulation is whole again.
 */
final class Scene {
    final int[] blendedLanes;

    private final Schema schema;
    private final Table table;
    private final Timelines timelines;
    private final Long2ObjectHashMap<Figure> byId = new Long2ObjectHashMap<>();
    private final List<Figure> spare = new ArrayList<>();
    private final List<Change> changes = new ArrayList<>();
    private final LongArrayList changedIds = new LongArrayList();

    Scene(Schema schema, Table table, Timelines timelines) {
        this.schema = schema;
        this.table = table;
        this.timelines = timelines;
        blendedLanes = schema.lanesWhere(FieldSpec::blends);
    }

    @Nullable
    Figure find(long id) {
        return byId.get(id);
    }

    Figure add(long id, boolean spawned) {
        Figure figure = spare.isEmpty() ? new Figure(schema, blendedLanes) : spare.remove(spare.size() - 1);
        figure.id = id;
        figure.predicted = false;
        figure.mask = 0;
        figure.circle = Audience.OWNER;
        figure.forgetSample();
        figure.motion.clearError();
        byId.put(id, figure);
        note(spawned ? Change.SPAWNED : Change.ENTERED_VIEW, id);
        return figure;
    }

    void remove(Figure figure, boolean despawned) {
        byId.remove(figure.id);
        spare.add(figure);
        note(despawned ? Change.DESPAWNED : Change.LEFT_VIEW, figure.id);
    }

    /** The moment at which a figure is drawn. */
    double timeOf(Figure figure) {
        return figure.predicted ? timelines.predicted : timelines.shown;
    }

    /** Moves a figure to the other timeline. It stays where it is drawn, and is blended from there. */
    void setPredicted(Figure figure, boolean predicted) {
        figure.motion.stopAt(timeOf(figure));
        figure.predicted = predicted;
        figure.circle = Audience.OWNER;
        figure.forgetSample();
    }

    /**
     * Takes over a row's components and teleport count, and returns the components whose old values lead up to the new
     * ones: none after a teleport, and never one that was just added.
     */
    long catchUp(Figure figure, int row) {
        int teleports = table.column(Identity.TELEPORTS_LANE)[row];
        long continuous = figure.mask & table.mask(row);
        if (figure.mask != 0 && teleports != figure.teleports) {
            continuous = 0;
            figure.motion.clearError();
            note(Change.TELEPORTED, figure.id);
        }
        figure.mask = table.mask(row);
        figure.teleports = teleports;
        return continuous;
    }

    /** After a tick: the figure is drawn from where its last leg ended to the row's values, over one tick. */
    void stepped(Figure figure, int row, double startTime) {
        Motion motion = figure.motion;
        long continuous = catchUp(figure, row);
        for (int lane : blendedLanes) {
            int value = table.column(lane)[row];
            double last = motion.at(lane, Double.POSITIVE_INFINITY);
            motion.perTick[lane] =
                    schema.hasLane(continuous, lane) ? schema.field(lane).difference(last, value) : 0;
            motion.start[lane] = value - motion.perTick[lane];
        }
        motion.startTime = startTime;
        motion.spanTicks = 1;
    }

    /** After a correction: the leg now ends at the row's values. Returns how far that moved it, in fixed point. */
    double corrected(Figure figure, int row, double startTime, long nowNs) {
        Motion motion = figure.motion;
        long continuous = catchUp(figure, row);
        motion.beginJump(Double.POSITIVE_INFINITY);
        for (int lane : blendedLanes) {
            motion.perTick[lane] = schema.hasLane(continuous, lane) ? motion.perTick[lane] : 0;
            motion.start[lane] = table.column(lane)[row] - motion.perTick[lane];
        }
        motion.startTime = startTime;
        motion.spanTicks = 1;
        return motion.endJump(continuous, Double.POSITIVE_INFINITY, nowNs);
    }

    private void note(Change change, long id) {
        changes.add(change);
        changedIds.addLong(id);
    }

    void announceChanges(WorldListener listener) {
        try {
            for (int i = 0; i < changes.size(); i++) {
                listener.entityChanged(changes.get(i), changedIds.getLong(i));
            }
        } finally {
            changes.clear();
            changedIds.clear();
        }
    }
}
