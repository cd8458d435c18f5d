package dev.sidestep.netcode;

import dev.sidestep.ecs.Field;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.ecs.SimulationReader;
import dev.sidestep.ecs.internal.Engine;
import dev.sidestep.ecs.internal.FieldSpec;
import dev.sidestep.ecs.internal.Identity;
import dev.sidestep.ecs.internal.Internals;
import dev.sidestep.ecs.internal.Table;
import dev.sidestep.ecs.internal.TableCopy;
import dev.sidestep.netcode.internal.link.Control;
import dev.sidestep.netcode.internal.link.Control.Declared;
import dev.sidestep.netcode.internal.link.Message;
import dev.sidestep.netcode.internal.recording.Cursor;
import dev.sidestep.netcode.internal.recording.Fault;
import dev.sidestep.netcode.internal.recording.MessageCursor;
import java.util.List;

/**
 * A place in a {@link Recording}, with the recorded state in a {@link Simulation}. It has no clock: each frame, {@link
 * #advance} it and draw what {@link #getDouble} gives. To pause, do not advance; to change the speed, scale the time.
 *
 * <p>Not thread-safe. Methods that move it throw {@link RecordingException} if they meet a damaged tick.
 */
public final class Playback {
    private final Recording recording;
    private final Simulation simulation;
    private final Engine engine;
    private final MessageTypes messageTypes;
    private final PlaybackListener listener;
    private final Cursor cursor;
    private final MessageCursor.Receiver receiver = this::deliver;
    private final TableCopy previous;

    /** For each recorded message type, its index among today's or -1. */
    private final int[] messageIndexes;

    private MessageCursor messages;

    /** How far the moment shown is from the previous tick to the current one, up to 1. */
    private double blend = 1;

    Playback(Recording recording, Simulation simulation, MessageTypes messageTypes, PlaybackListener listener) {
        this.recording = recording;
        this.simulation = simulation;
        this.messageTypes = messageTypes;
        this.listener = listener;
        engine = Internals.of(simulation);
        cursor = new Cursor(recording.file, engine.schema());
        messages = new MessageCursor(recording.file);
        previous = new TableCopy(engine.schema());
        List<Declared> declared = messageTypes.declarations();
        messageIndexes = recording.file.header().messages().stream()
                .mapToInt(declared::indexOf)
                .toArray();
        simulation.addEventListener(listener);
    }

    /** The state at the end of {@link #tick}. It is the same object throughout. */
    public SimulationReader simulation() {
        return simulation;
    }

    /** The tick that the simulation holds. */
    public long tick() {
        return cursor.tick();
    }

    /** Whether the last tick is fully shown. */
    public boolean isAtEnd() {
        return tick() == recording.lastTick() && blend >= 1;
    }

    /**
     * Plays on, delivering events and messages, and stops at the end.
     *
     * @throws IllegalArgumentException if the time is negative
     */
    public void advance(long elapsedNs) {
        if (elapsedNs < 0) {
            throw new IllegalArgumentException("a playback cannot advance by " + elapsedNs + " ns: seek instead");
        }
        blend += elapsedNs / 1e9 * recording.tickRateHz();
        for (; blend > 1 && tick() < recording.lastTick(); blend--) {
            previous.save(engine);
            load(tick() + 1);
            engine.ledger().deliverFinal(tick(), cursor.events());
        }
        blend = Math.min(blend, 1);
    }

    /** Goes to the end of a tick, or of the nearest that is recorded. It decodes at most a second of state. */
    public void seek(long tick) {
        long target = Math.max(recording.firstTick(), Math.min(tick, recording.lastTick()));
        if (target < tick()) {
            messages = new MessageCursor(recording.file);
            listener.onRewind();
        }
        blend = 1;
        load(target);
    }

    /**
     * The value of a field for this frame, as {@link View#getDouble} gives it: blended between ticks if the field is blended,
     * and in units, radians or a plain count.
     *
     * @throws IllegalArgumentException if the entity does not exist, or lacks the field
     */
    public double getDouble(long entity, Field field) {
        FieldSpec spec = Internals.of(field);
        int now = simulation.get(entity, field);
        int lane = engine.schema().lane(spec);
        int row = engine.table().row(entity);
        if (blend >= 1 || !spec.blends() || !cameSmoothly(row, lane)) {
            return spec.toDisplay(now);
        }
        int before = previous.value(lane, row);
        return spec.toDisplay(spec.nearest(before + spec.difference(before, now) * blend));
    }

    private boolean cameSmoothly(int row, int lane) {
        Table table = engine.table();
        return row < previous.rowLimit()
                && previous.id(row) == table.id(row)
                && engine.schema().hasLane(previous.mask(row), lane)
                && previous.value(Identity.TELEPORTS_LANE, row) == table.column(Identity.TELEPORTS_LANE)[row];
    }

    private void load(long tick) {
        try {
            cursor.seek(tick);
            cursor.copyTo(engine);
            engine.setTick(tick);
            messages.readThrough(tick, receiver);
        } catch (Fault e) {
            throw RecordingException.reading(recording.path, e);
        }
    }

    private void deliver(long tick, int recordedType, byte[] body) {
        int index = messageIndexes[recordedType];
        Record message = index < 0 ? null : messageTypes.decode(new Message(Control.FIRST_GAME_TYPE + index, 0, body));
        if (message != null) {
            listener.onMessage(message, tick);
        }
    }
}
