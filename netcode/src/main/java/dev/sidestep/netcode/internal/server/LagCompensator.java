package dev.sidestep.netcode.internal.server;

import dev.sidestep.ecs.internal.engine.Engine;
import dev.sidestep.ecs.internal.schema.Schema;
import dev.sidestep.ecs.internal.storage.Table;
import dev.sidestep.netcode.internal.codec.Cadence;
import dev.sidestep.netcode.internal.codec.DrawnPlace;
import dev.sidestep.netcode.internal.server.history.ReplicatedEntity;
import dev.sidestep.netcode.internal.server.history.Rewinder;
import dev.sidestep.netcode.internal.server.history.WorldHistory;
import dev.sidestep.netcode.internal.server.input.CommandBuffer;
import dev.sidestep.netcode.internal.server.input.DrawnPlaces;
import dev.sidestep.netcode.internal.server.interest.InterestSet;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Finds each entity where one client drew it. What the client interpolates is in the history, and what it owns is in the
 * present. What it predicts besides is a guess that only the client knows, so its word is taken, within bounds.
 */
public final class LagCompensator {
    /** An entity is drawn ahead for about a second after it ceases to be predicted, while it falls back. */
    private static final double MAX_HANDOVER_NS = 2e9;

    /** The place that a lost packet held is blended from those of packets up to this many ticks either side. */
    private static final int MAX_GAP_TICKS = 4;

    private static final long NO_PLACE = -1;

    private enum Timeline {
        PAST,
        PRESENT,
        AS_CLAIMED,
        /** The client claims a position from before the entity last spawned or teleported. */
        ELSEWHERE
    }

    private final WorldHistory history;
    private final Engine engine;
    private final Schema schema;
    private final Table table;
    private final Rewinder rewinder;
    private final double maxRewindTicks;
    private final double[] claimed;

    // The client.
    private @Nullable InterestSet interest;
    private @Nullable DrawnPlaces places;
    private long commandTick;

    LagCompensator(WorldHistory history, Engine engine, Cadence cadence, double maxRewindTicks) {
        this.history = history;
        this.engine = engine;
        this.maxRewindTicks = maxRewindTicks;
        schema = engine.schema();
        table = engine.table();
        rewinder = new Rewinder(history, engine, cadence);
        claimed = new double[schema.dimensions()];
    }

    /** @param isBeforeSystems whether the member's entity holds the input of a tick that has not yet run */
    void lookAs(ServerConnection member, boolean isBeforeSystems) {
        CommandBuffer commands = member.commands;
        double ticksBack = commands == null ? 0 : Math.min(commands.viewDelayTicks(), maxRewindTicks);
        rewinder.goBack(ticksBack - (isBeforeSystems ? 1 : 0), Objects.requireNonNull(member.cadence));
        interest = member.interest;
        places = commands == null ? null : commands.drawnPlaces;
        commandTick = commands == null ? 0 : commands.playedTick();
    }

    /** Whether the entity in a row was there to be seen, and has not teleported since. */
    public boolean wasThere(int row) {
        int top = engine.attachments().topOf(row);
        return switch (timelineOf(top)) {
            case PAST -> rewinder.wasThere(row) && rewinder.wasThere(top);
            case PRESENT, AS_CLAIMED -> true;
            case ELSEWHERE -> false;
        };
    }

    public int get(int row, int lane) {
        int top = engine.attachments().topOf(row);
        Timeline timeline = timelineOf(top);
        int[] column = table.column(lane);
        int axis = schema.axisOf(lane);
        if (timeline == Timeline.AS_CLAIMED && axis >= 0) {
            return schema.field(lane)
                    .nearest(claimed[axis] + schema.place(table, axis, row) - schema.place(table, axis, top));
        }
        return timeline == Timeline.PAST ? rewinder.get(row, lane) : column[row];
    }

    /** An attached entity is drawn on the timeline of its topmost ancestor, whose place this leaves in {@link #claimed}. */
    private Timeline timelineOf(int top) {
        InterestSet set = interest;
        ReplicatedEntity entity = history.entityAt(top);
        if (set == null) {
            return Timeline.PAST;
        }
        if (set.owns(entity)) {
            return Timeline.PRESENT;
        }
        DrawnPlaces told = places;
        long before = told == null ? commandTick : nearestTold(told, -1);
        long after = told == null ? commandTick : nearestTold(told, 1);
        long first = told == null ? NO_PLACE : find(told, before, set, entity);
        long second = told == null ? NO_PLACE : find(told, after, set, entity);
        if (first != NO_PLACE && second != NO_PLACE) {
            return claim(entity, before, first, after, second);
        }
        if (first != NO_PLACE || second != NO_PLACE) {
            long tick = first != NO_PLACE ? before : after;
            return claim(entity, tick, Math.max(first, second), tick, Math.max(first, second));
        }
        // A predicted entity that the client has not told of is at rest, or was not yet predicted there.
        boolean isUntold =
                !entity.isPlaced || (told != null && (told.leavesSomeOut(before) || told.leavesSomeOut(after)));
        return isUntold && set.handles.predicts(entity.index) ? Timeline.PRESENT : Timeline.PAST;
    }

    private long nearestTold(DrawnPlaces told, int direction) {
        long tick = commandTick;
        while (!told.isKnown(tick) && Math.abs(tick - commandTick) < MAX_GAP_TICKS) {
            tick += direction;
        }
        return tick;
    }

    /** A claim about an entity that the client only interpolates is ignored. */
    private long find(DrawnPlaces told, long tick, InterestSet set, ReplicatedEntity entity) {
        Cadence cadence = set.cadence;
        int snapshot = (int) cadence.snapshotOf(history.tick());
        double handoverSnapshots = cadence.ticksOf(MAX_HANDOVER_NS) / cadence.ticksPerSnapshot();
        for (int i = 0; i < told.count(tick); i++) {
            int handle = DrawnPlace.handle(told.get(tick, i));
            if (set.handles.names(handle, entity.index)
                    && set.handles.wasPredictedWithin(handle, snapshot, (int) handoverSnapshots)) {
                return told.get(tick, i);
            }
        }
        return NO_PLACE;
    }

    private Timeline claim(ReplicatedEntity entity, long firstTick, long first, long secondTick, long second) {
        long firstBase = firstTick - DrawnPlace.ticksBack(first);
        long secondBase = secondTick - DrawnPlace.ticksBack(second);
        if (!rewinder.wasThere(entity.row, Math.min(firstBase, secondBase))) {
            return Timeline.ELSEWHERE;
        }
        if (!rewinder.hasPlace(entity, firstBase) || !rewinder.hasPlace(entity, secondBase)) {
            return Timeline.PRESENT;
        }
        double share =
                firstTick == secondTick ? 0 : (double) (commandTick - firstTick) / (double) (secondTick - firstTick);
        for (int axis = 0; axis < claimed.length; axis++) {
            long from = rewinder.placeAt(entity, axis, firstBase) + DrawnPlace.offset(first, axis);
            long to = rewinder.placeAt(entity, axis, secondBase) + DrawnPlace.offset(second, axis);
            claimed[axis] = (double) from + (double) (to - from) * share;
        }
        holdWithin(rewinder.topSpeed(entity, maxRewindTicks) * maxRewindTicks, entity.row);
        return Timeline.AS_CLAIMED;
    }

    /** Clamps the claimed position to a distance from the present one, which bounds what a lying client can gain. */
    private void holdWithin(double reach, int row) {
        double squared = 0;
        for (int axis = 0; axis < claimed.length; axis++) {
            double away = claimed[axis] - schema.place(table, axis, row);
            squared += away * away;
        }
        for (int axis = 0; squared > reach * reach && axis < claimed.length; axis++) {
            int present = schema.place(table, axis, row);
            claimed[axis] = present + (claimed[axis] - present) * reach / Math.sqrt(squared);
        }
    }
}
