package dev.sidestep.netcode.internal.server;

import dev.sidestep.ecs.internal.Audience;
import dev.sidestep.ecs.internal.Engine;
import dev.sidestep.ecs.internal.EntityIds;
import dev.sidestep.ecs.internal.EventLog;
import dev.sidestep.ecs.internal.Identity;
import dev.sidestep.ecs.internal.Schema;
import dev.sidestep.ecs.internal.Table;
import dev.sidestep.netcode.internal.snapshot.Cadence;
import dev.sidestep.netcode.internal.snapshot.EventQueue;
import dev.sidestep.netcode.internal.snapshot.Shape;
import dev.sidestep.netcode.internal.snapshot.Shapes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.agrona.collections.Long2ObjectHashMap;
import org.jspecify.annotations.Nullable;

/** A cell's last second of frames. State is quantised once here, however many clients receive it. */
public final class WorldHistory {
    final Cadence cadence;
    final Schema schema;

    /** The entities that were alive in the latest frame. */
    final List<Track> living = new ArrayList<>();

    /** The events of the ticks that led up to the latest frame. */
    final EventQueue events;

    /** Starts the chain of those events whose source and root were alive in neither that frame nor the one before. */
    int firstUntrackedEvent = Track.NO_EVENT;

    private final int historyFrames;
    private final Engine engine;
    private final Table table;
    private final Shapes shapes;
    private final EarlierInputs earlierInputs;
    private final Long2ObjectHashMap<Track> byId = new Long2ObjectHashMap<>();
    private final List<Track> byIndex = new ArrayList<>();
    private final List<Track> dead = new ArrayList<>();
    private final List<Track> spare = new ArrayList<>();
    private final List<Track> withEvents = new ArrayList<>();
    private final int[] conversionScratch;
    private @Nullable Track[] byRow = new Track[0];
    private int[] nextEvent = new int[16];
    private long frame;

    public WorldHistory(Engine engine, Cadence cadence) {
        this.engine = engine;
        this.cadence = cadence;
        schema = engine.schema();
        table = engine.table();
        shapes = new Shapes(schema, cadence);
        earlierInputs = new EarlierInputs(schema, table, shapes.earlierTicks());
        events = new EventQueue(schema);
        historyFrames = cadence.historyFrames();
        conversionScratch = new int[historyFrames * Shape.MAX_WIDTH];
        frame = cadence.originTick();
    }

    /** The latest frame. */
    public long frame() {
        return frame;
    }

    /** One more than the highest index of a track. */
    int trackCount() {
        return byIndex.size();
    }

    Track track(int index) {
        return byIndex.get(index);
    }

    /** The track of an entity that is alive, or was so in the frame before the latest. */
    @Nullable
    Track find(long entity) {
        return byId.get(entity);
    }

    /** The track of the living entity in a row, begun now if it is new. */
    public Track trackAt(int row) {
        if (row >= byRow.length) {
            byRow = Arrays.copyOf(byRow, table.capacity());
        }
        Track track = byRow[row];
        if (track != null && track.id == table.id(row)) {
            return track;
        }
        end(row);
        track = spare.isEmpty() ? newTrack() : spare.remove(spare.size() - 1);
        track.begin(table.id(row), row);
        byRow[row] = track;
        byId.put(track.id, track);
        return track;
    }

    private Track newTrack() {
        Track track = new Track(byIndex.size());
        byIndex.add(track);
        return track;
    }

    private void end(int row) {
        Track track = row < byRow.length ? byRow[row] : null;
        if (track != null) {
            track.alive = false;
            track.isOrdinary = false;
            dead.add(track);
            byRow[row] = null;
        }
    }

    /** Takes note of the tick that just ran, and returns whether it is a frame. If so, {@link #endFrame} must follow. */
    public boolean recordTick() {
        EventLog emitted = engine.tickEvents();
        for (int i = 0; i < emitted.size(); i++) {
            if (emitted.type(i).audience() != Audience.NOBODY) {
                events.add(emitted, i, engine.tick(), false);
            }
        }
        if (!cadence.isFrame(engine.tick())) {
            earlierInputs.keep((int) (cadence.tickOf(frame + 1) - engine.tick()));
            return false;
        }
        frame = cadence.frameOf(engine.tick());
        living.clear();
        for (int row = 0; row < table.rowLimit(); row++) {
            if (table.isAlive(row)) {
                capture(trackAt(row));
            } else {
                end(row);
            }
        }
        linkFamilies();
        linkEvents();
        return true;
    }

    private void capture(Track track) {
        long mask = table.mask(track.row);
        if (!track.isCaptured()) {
            track.spawnFrame = frame;
        }
        if (!track.hasTeleports(table.column(Identity.TELEPORTS_LANE)[track.row])) {
            track.arrivalFrame = frame;
            track.structureFrame = frame;
        }
        if (mask != track.mask) {
            track.structureFrame = frame;
            if (track.isCaptured() && track.drawn != null) {
                track.drawn.convert(shapeOf(mask, Audience.EVERYONE), track.row, table, conversionScratch);
            } else {
                track.drawn = reshaped(track.drawn, mask, Audience.EVERYONE);
            }
            track.mask = mask;
            track.placed = schema.isPlaced(mask);
            track.simulated = track.simulated == null ? null : reshaped(track.simulated, mask, Audience.SIMULATORS);
            track.owned = track.owned == null ? null : reshaped(track.owned, mask, Audience.OWNER);
        }
        track.nextOfFamily = null;
        track.pinnedRole = track.ownPinnedRole;
        track.isOrdinary = track.placed && track.pinnedRole == null && EntityIds.lineage(track.id) == 0;
        long oldestAge = Math.min(historyFrames - 1, frame - track.structureFrame);
        track.baselineAges = -1L >>> (Long.SIZE - 1 - oldestAge);
        if (track.placed) {
            track.x = table.column(schema.xLane())[track.row] >> InterestGrid.DROPPED_BITS;
            track.y = table.column(schema.yLane())[track.row] >> InterestGrid.DROPPED_BITS;
        }
        SampleHistory drawn = samples(track, Audience.EVERYONE);
        drawn.capture(frame, track.row, schema, table, earlierInputs);
        track.drawnChangedFrame = drawn.changedFrame;
        living.add(track);
    }

    /** A living entity's samples up to the latest frame. Exact ones are kept only while some client asks for them. */
    SampleHistory samples(Track track, Audience circle) {
        SampleHistory drawn = track.drawn;
        return circle == Audience.EVERYONE && drawn != null ? drawn : exactSamples(track, circle);
    }

    /** Any of the threads that build snapshots may be the first to ask. */
    private SampleHistory exactSamples(Track track, Audience circle) {
        synchronized (track) {
            return capturedExactSamples(track, circle);
        }
    }

    private SampleHistory capturedExactSamples(Track track, Audience circle) {
        SampleHistory samples = circle == Audience.OWNER ? track.owned : track.simulated;
        if (samples == null) {
            samples = reshaped(null, track.mask, circle);
            if (circle == Audience.OWNER) {
                track.owned = samples;
            } else {
                track.simulated = samples;
            }
        }
        if (samples.capturedFrame != frame) {
            samples.capture(frame, track.row, schema, table, earlierInputs);
        }
        return samples;
    }

    private synchronized Shape shapeOf(long mask, Audience circle) {
        Shape shape = shapes.of(mask, circle);
        if (shape.width() > Shape.MAX_WIDTH) {
            throw new IllegalStateException("an entity has " + shape.width() + " values to send, but at most "
                    + Shape.MAX_WIDTH + " fit a packet: split it, or send fewer of its fields");
        }
        return shape;
    }

    private SampleHistory reshaped(@Nullable SampleHistory samples, long mask, Audience circle) {
        Shape shape = shapeOf(mask, circle);
        if (samples == null) {
            return new SampleHistory(historyFrames, shape);
        }
        samples.restart(shape);
        return samples;
    }

    private void linkFamilies() {
        for (int i = 0; i < living.size(); i++) {
            Track child = living.get(i);
            Track root = EntityIds.lineage(child.id) == 0 ? null : byId.get(EntityIds.root(child.id));
            if (root != null && root.alive) {
                child.nextOfFamily = root.nextOfFamily;
                root.nextOfFamily = child;
                if (child.pinnedRole == null) {
                    child.pinnedRole = root.pinnedRole;
                }
            }
        }
    }

    private void linkEvents() {
        if (nextEvent.length < events.size()) {
            nextEvent = new int[events.size() * 2];
        }
        for (int event = events.size() - 1; event >= 0; event--) {
            long source = events.log().source(event);
            Track track = byId.get(source);
            // What lived only between two frames was never seen, so those who see its root are told.
            if (track == null || !track.isCaptured()) {
                track = byId.get(EntityIds.root(source));
            }
            if (track != null && track.isCaptured()) {
                nextEvent[event] = track.firstEvent;
                track.firstEvent = event;
                track.isOrdinary = false;
                withEvents.add(track);
            } else {
                nextEvent[event] = firstUntrackedEvent;
                firstUntrackedEvent = event;
            }
        }
    }

    int nextEventOfSameTrack(int event) {
        return nextEvent[event];
    }

    /** Lets go of the frame's events and of the entities that ended in it, once every client has been served. */
    public void endFrame() {
        events.clear();
        firstUntrackedEvent = Track.NO_EVENT;
        for (int i = 0; i < withEvents.size(); i++) {
            withEvents.get(i).firstEvent = Track.NO_EVENT;
        }
        withEvents.clear();
        for (int i = 0; i < dead.size(); i++) {
            Track track = dead.get(i);
            if (byId.get(track.id) == track) {
                byId.remove(track.id);
            }
            spare.add(track);
        }
        dead.clear();
    }
}
