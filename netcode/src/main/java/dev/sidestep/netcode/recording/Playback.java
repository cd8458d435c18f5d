package dev.sidestep.netcode.recording;

import com.artemis.WorldConfigurationBuilder;
import dev.sidestep.ecs.Field;
import dev.sidestep.ecs.FloatField;
import dev.sidestep.ecs.Game;
import dev.sidestep.ecs.RotationField;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.ecs.SimulationReader;
import dev.sidestep.ecs.ValueField;
import dev.sidestep.ecs.internal.Failures;
import dev.sidestep.ecs.internal.Internals;
import dev.sidestep.ecs.internal.engine.Engine;
import dev.sidestep.ecs.internal.engine.TableCopy;
import dev.sidestep.ecs.internal.schema.FieldSpec;
import dev.sidestep.ecs.internal.schema.Identity;
import dev.sidestep.ecs.internal.schema.Schema;
import dev.sidestep.ecs.internal.storage.Table;
import dev.sidestep.netcode.MessageTypes;
import dev.sidestep.netcode.View;
import dev.sidestep.netcode.internal.message.Control;
import dev.sidestep.netcode.internal.message.Control.Declared;
import dev.sidestep.netcode.internal.message.Message;
import dev.sidestep.netcode.internal.message.MessageCodec;
import dev.sidestep.netcode.internal.stored.file.RecordingFailure;
import dev.sidestep.netcode.internal.stored.recording.MessageCursor;
import dev.sidestep.netcode.internal.stored.recording.TickCursor;
import dev.sidestep.netcode.internal.view.ShownFields;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A place in a {@link Recording}, with the recorded state in a {@link Simulation}. It has no clock: each frame, {@link
 * #advance} it and draw what {@link #getDouble} gives. To pause, do not advance; to change the speed, scale the time.
 *
 * <p>Not thread-safe. Methods that move it throw {@link RecordingException} if they meet a damaged tick. If the listener
 * throws, they still go all the way and deliver everything else, and then throw the first failure.
 */
public final class Playback {
    private final Recording recording;
    private final Simulation simulation;
    private final Engine engine;
    private final MessageCodec messageTypes;
    private final PlaybackListener listener;
    private final TickCursor cursor;
    private final MessageCursor.Receiver receiver = this::deliver;
    private final TableCopy previous;
    private final ShownFields fields;

    /** For each recorded message type, its index among the current game's, or -1. */
    private final int[] messageIndexes;

    private MessageCursor messages;

    /** How far the moment shown is from the previous tick to the current one, up to 1. */
    private double blend = 1;

    /** The first of this tick's events that has not been delivered. */
    private int nextEvent;

    /** Counts calls to advance and seek, so that one can tell when its listener has made another. */
    private int moves;

    /** How deeply those calls are nested now. */
    private int depth;

    /** The first failure, which the outermost call throws as it ends. */
    private @Nullable Throwable failure;

    private Playback(Builder options) {
        recording = options.recording;
        messageTypes = options.messageTypes;
        listener = options.listener == null ? new PlaybackListener() {} : options.listener;
        simulation = Simulation.create(options.game, world -> options.plugin.accept(this, world));
        engine = Internals.of(simulation);
        engine.access().refuseWrites("its state comes from a recording");
        cursor = new TickCursor(recording.file, engine.schema());
        messages = new MessageCursor(recording.file);
        previous = new TableCopy(engine.schema());
        fields = new ShownFields(engine, this::drawn);
        List<Declared> declared = messageTypes.declarations();
        messageIndexes = recording.file.header().messages().stream()
                .mapToInt(declared::indexOf)
                .toArray();
        simulation.addEventListener(event -> listener.onEvent(this, event));
    }

    /**
     * Starts on a playback. No system of the game runs in it, so the game may have changed since: components, fields and
     * events are matched by name, what is new keeps its initial value, and what is gone is passed over. So is a message
     * whose type has changed.
     */
    public static Builder builder(Recording recording, Game game) {
        return new Builder(recording, game);
    }

    /** The state at the end of {@link #tick}. It is the same object throughout. */
    public SimulationReader simulation() {
        return simulation;
    }

    /** The tick that the simulation holds. */
    public long tick() {
        return cursor.tick();
    }

    /** The time that is drawn, as a tick and a fraction of the next. It is up to one tick before {@link #tick}. */
    public double shownTick() {
        return (double) tick() - 1 + blend;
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
        int move = beginMove();
        try {
            double due = blend + elapsedNs / 1e9 * recording.tickRateHz();
            blend = 1;
            deliverWhatIsDue();
            for (; due > 1 && tick() < recording.lastTick() && move == moves; due--) {
                previous.save(engine);
                load(tick() + 1);
                nextEvent = 0;
                deliverWhatIsDue();
            }
            if (move == moves) {
                blend = Math.min(due, 1);
            }
        } catch (RecordingFailure e) {
            failure = Failures.first(RecordingException.reading(recording.path, e), failure);
        } finally {
            endMove();
        }
    }

    /** Goes to the end of a tick, or of the nearest that is recorded. It decodes at most a second of state. */
    public void seek(long tick) {
        long target = Math.max(recording.firstTick(), Math.min(tick, recording.lastTick()));
        boolean goesBack = target < tick();
        beginMove();
        try {
            blend = 1;
            load(target);
            if (goesBack) {
                rewind();
            }
            deliverWhatIsDue();
        } catch (RecordingFailure e) {
            failure = Failures.first(RecordingException.reading(recording.path, e), failure);
        } finally {
            endMove();
        }
    }

    /**
     * The value of a field for this frame, as {@link View#getDouble} gives it: blended between ticks if the field is blended,
     * and in units, radians or a plain count.
     *
     * @throws IllegalArgumentException if the entity does not exist, or lacks the field
     */
    public double getDouble(long entity, Field field) {
        return fields.get(entity, field);
    }

    /** As {@link #getDouble}, for a float. */
    public float get(long entity, FloatField field) {
        return fields.get(entity, field);
    }

    /** As {@link #getDouble}, for an enum or a text. */
    public <T> T get(long entity, ValueField<T> field) {
        return fields.get(entity, field);
    }

    /** As {@link #getDouble}, for a rotation. It fills an array with x, y, z and w, and returns it. */
    public float[] get(long entity, RotationField field, float[] into) {
        return fields.get(entity, field, into);
    }

    private int drawn(int lane, int row) {
        if (blend >= 1) {
            return engine.table().get(lane, row);
        }
        int top = engine.attachments().topOf(row);
        int axis = engine.schema().axisOf(lane);
        return top == Table.NO_ROW || axis < 0
                ? blended(row, lane)
                : engine.schema().field(lane).nearest(blendedPlace(row, top, axis));
    }

    /** A child is drawn from its parent, so it stays with that as it is picked up and as the parent teleports. */
    private double blendedPlace(int row, int top, int axis) {
        Schema schema = engine.schema();
        int lane = schema.positionLane(axis);
        double place = schema.field(lane).toNumber(blended(top, lane));
        for (int link = row; link != top; link = engine.attachments().parentRow(link)) {
            place += blended(link, schema.attachment().offset(axis));
        }
        return place;
    }

    private int blended(int row, int lane) {
        FieldSpec spec = engine.schema().field(lane);
        int now = engine.table().column(lane)[row];
        if (!spec.blends() || !cameSmoothly(row, lane)) {
            return now;
        }
        return spec.blend(previous.value(lane, row), now, blend);
    }

    /** Whether a flag is set or a button held in this frame. Its errors are those of {@link #getDouble}. */
    public boolean is(long entity, Field flag) {
        return getDouble(entity, flag) != 0;
    }

    private boolean cameSmoothly(int row, int lane) {
        Table table = engine.table();
        return row < previous.rowLimit()
                && previous.id(row) == table.id(row)
                && engine.schema().hasLane(previous.mask(row), lane)
                && previous.value(Identity.TELEPORTS_LANE, row) == table.column(Identity.TELEPORTS_LANE)[row];
    }

    private void load(long tick) {
        nextEvent = Integer.MAX_VALUE;
        cursor.seek(tick);
        cursor.copyTo(engine);
        engine.setTick(tick);
    }

    private void rewind() {
        messages = new MessageCursor(recording.file);
        try {
            listener.onRewind(this);
        } catch (Throwable thrown) {
            failure = Failures.first(failure, thrown);
        }
    }

    /** The listener may seek, so each iteration reads the cursors afresh. */
    private void deliverWhatIsDue() {
        while (messages.hasNextThrough(tick())) {
            messages.readNext(receiver);
        }
        while (nextEvent < cursor.events().size()) {
            try {
                engine.ledger().deliverFinal(tick(), cursor.events(), nextEvent++);
            } catch (Throwable thrown) {
                failure = Failures.first(failure, thrown);
            }
        }
    }

    private void deliver(long tick, int recordedType, byte[] body) {
        int index = messageIndexes[recordedType];
        try {
            Record message =
                    index < 0 ? null : messageTypes.decode(new Message(Control.FIRST_GAME_TYPE + index, 0, body));
            if (message != null) {
                listener.onMessage(this, message, tick);
            }
        } catch (Throwable thrown) {
            failure = Failures.first(failure, thrown);
        }
    }

    private int beginMove() {
        depth++;
        return ++moves;
    }

    private void endMove() {
        if (--depth == 0) {
            Throwable thrown = failure;
            failure = null;
            Failures.rethrow(thrown);
        }
    }

    /** What a playback is shown with. Get one from {@link Playback#builder}. */
    public static final class Builder {
        private final Recording recording;
        private final Game game;
        private MessageCodec messageTypes = MessageCodec.NONE;
        private @Nullable PlaybackListener listener;
        private BiConsumer<Playback, WorldConfigurationBuilder> plugin = (playback, world) -> {};

        private Builder(Recording recording, Game game) {
            this.recording = recording;
            this.game = game;
        }

        /** Declares the messages to deliver. By default all are passed over. */
        public Builder messages(MessageTypes types) {
            messageTypes = Internals.of(types);
            return this;
        }

        /**
         * Sets who hears of events and messages.
         *
         * @throws IllegalStateException if there is one already
         */
        public Builder listener(PlaybackListener listener) {
            if (this.listener != null) {
                throw new IllegalStateException("the playback has a listener already: let that one call the other");
            }
            this.listener = listener;
            return this;
        }

        /**
         * Adds ordinary Artemis systems to the playback's world, after those of earlier calls. They may keep the playback,
         * and use it once {@link #build} has returned.
         */
        public Builder plugin(BiConsumer<Playback, WorldConfigurationBuilder> plugin) {
            this.plugin = this.plugin.andThen(plugin);
            return this;
        }

        /**
         * Creates a playback at the first tick, and delivers that tick's messages.
         *
         * @throws RecordingException if that tick is damaged
         */
        public Playback build() {
            Playback playback = new Playback(this);
            playback.seek(recording.firstTick());
            return playback;
        }
    }
}
