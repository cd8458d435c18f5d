package dev.sidestep.ecs;

import com.artemis.Aspect;
import com.artemis.BaseEntitySystem;
import com.artemis.annotations.SkipWire;
import com.artemis.utils.IntBag;
import dev.sidestep.ecs.internal.Names;
import dev.sidestep.ecs.internal.engine.Engine;
import dev.sidestep.ecs.internal.engine.SystemPass;
import dev.sidestep.ecs.internal.schema.FloatBits;
import dev.sidestep.ecs.internal.schema.Quaternions;
import dev.sidestep.ecs.internal.storage.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * An Artemis system that takes part in the tick. The same code runs on the server, in prediction and in replay, and
 * cannot tell which, so it must give the same bits each time:
 *
 * <ul>
 *   <li>Everything that it remembers is in a field of a component. {@link RollbackCheck} finds what is not.
 *   <li>It reads no clock and no unseeded randomness: {@link Dice} has random numbers, and {@link Trig} trigonometry.
 *   <li>Its side effects are {@linkplain #emit events}.
 * </ul>
 *
 * <p>It runs in {@link Simulation#step}, never in {@code World.process}. On a client it is given only the rows that the
 * client simulates; other entities can be read and written, with the fields that are sent to everyone. An instance belongs to one
 * simulation and is called by one thread at a time, though a server with several need not always use the same.
 *
 * <p>Of what Artemis offers, a system may use {@code initialize}, {@code dispose}, {@code begin}, {@code end}, injection,
 * and {@code world} to find other systems. Artemis's own list of entities and its switch know nothing of prediction, so
 * they are closed off: use {@link Rows}, {@link #entered} and {@link #left}.
 *
 * <p>The helpers work from {@code initialize} on and allocate nothing. Those that take a row throw {@link
 * IllegalArgumentException} for {@link #NO_ROW}, unless they say otherwise. {@link Dice}, {@link Nearby} and {@link
 * Hierarchy} are further helpers, which a system makes for itself.
 */
public abstract class SimSystem extends BaseEntitySystem {
    // A new final method would break a game's subclass that has one of the same signature: put it in a helper object.

    /** What {@link #row} gives for an entity that does not exist. */
    protected static final int NO_ROW = Table.NO_ROW;

    @SkipWire
    private @Nullable SystemBinding binding;

    @SkipWire
    private final List<Consumer<Engine>> helpersToBind = new ArrayList<>();

    /**
     * Says which entities the system processes.
     *
     * @param aspect such as {@code Aspect.all(Jetpack.class)}
     */
    protected SimSystem(Aspect.Builder aspect) {
        super(aspect);
    }

    /** Advances these rows by one tick. Entities and components that come or go meanwhile do not change the list. */
    protected abstract void process(Rows rows);

    /**
     * For a system that keeps {@linkplain #column columns} in fields of its own: look them up here. It is called before
     * the first of the other callbacks, and again before the next one whenever the world has grown.
     */
    protected void findColumns() {}

    /** For derived state such as a spatial index: the entity in this row now matches the aspect. */
    protected void entered(int row) {}

    /** For derived state: the entity in this row is gone or no longer matches. Its values may be gone too. */
    protected void left(int row) {}

    /** For derived state: the row was written from outside a tick, by a restore, a snapshot or game code. */
    protected void overwritten(int row) {}

    /**
     * A field's raw value: a whole number, a {@link Fixed fixed-point} number or an {@link Angle}. It is the initial value
     * if the entity lacks the component, or the field is not sent to this peer.
     */
    protected final int get(Field field, int row) {
        return column(field)[checked(row)];
    }

    /** Whether a flag is set or a button held: that is, whether {@link #get(Field, int)} is not 0. */
    protected final boolean is(Field flag, int row) {
        return get(flag, row) != 0;
    }

    /** As {@link #get(Field, int)}, for 64 bits. */
    protected final long get(LongField field, int row) {
        return engine().getLong(engine().schema().lane(field.spec), checked(row));
    }

    /** As {@link #get(Field, int)}, for a float. */
    protected final float get(FloatField field, int row) {
        return FloatBits.toFloat(engine().table().get(engine().schema().lane(field.spec), checked(row)));
    }

    /** As {@link #get(Field, int)}, for an enum or a text. */
    protected final <T> T get(ValueField<T> field, int row) {
        return field.spec.codec().read(engine().table(), engine().schema().lane(field.spec.first()), checked(row));
    }

    /** As {@link #get(Field, int)}, for a rotation. It fills an array with x, y, z and w, and returns it. */
    protected final float[] get(RotationField field, int row, float[] into) {
        return Quaternions.read(engine().table(), engine().schema().lane(field.parts.get(0)), checked(row), into);
    }

    /**
     * Writes a field's raw value.
     *
     * @throws IllegalArgumentException if the value is out of range or the entity lacks the component
     */
    protected final void set(Field field, int row, int value) {
        writing().set(engine().schema().lane(field.spec), checked(row), value);
    }

    /** Writes 1 or 0 to a flag. */
    protected final void set(Field flag, int row, boolean value) {
        set(flag, row, flag.raw(value));
    }

    /** As {@link #set(Field, int, int)}, for 64 bits. */
    protected final void set(LongField field, int row, long value) {
        writing().setLong(engine().schema().lane(field.spec), checked(row), value);
    }

    /** As {@link #set(Field, int, int)}, for a float. */
    protected final void set(FloatField field, int row, float value) {
        writing().set(engine().schema().lane(field.spec), checked(row), FloatBits.of(value));
    }

    /** As {@link #set(Field, int, int)}, for an enum or a text. */
    protected final <T> void set(ValueField<T> field, int row, T value) {
        writing().setValue(field.spec, checked(row), value);
    }

    /** As {@link #set(Field, int, int)}, for a rotation. */
    protected final void set(RotationField field, int row, float x, float y, float z, float w) {
        writing().setRotation(engine().schema().lane(field.parts.get(0)), checked(row), x, y, z, w);
    }

    /**
     * A field's values by row, for tight loops. Writes are not checked against the range here, but a server refuses to
     * send such a value, and {@link RollbackCheck} finds it. The array is replaced between ticks as the world grows, so ask again in each call, or in
     * {@link #findColumns}.
     */
    protected final int[] column(Field field) {
        Engine engine = engine();
        return engine.table().column(engine.schema().lane(field.spec));
    }

    /**
     * The rows of all entities that have a component, in the order of their ids: how a ball finds the paddles. Call it in
     * {@link #process}. Like the rows given there, the list is as it was when this system's turn began, so an entity that the
     * system has since despawned is still listed: check {@link #has}. {@link Nearby} finds entities by place.
     *
     * <p>A client lists the entities that it has in view. Those that it does not predict are behind the server's, so a
     * result that depends on them may be corrected. What a system writes to them holds until the server has answered.
     */
    protected final Rows rowsWith(Class<? extends SimComponent> component) {
        return binding().rowsWith(engine().schema().component(component));
    }

    /** The length of every column, for sizing derived state. */
    protected final int rowCapacity() {
        return engine().table().capacity();
    }

    /** The id of the entity in a row. */
    protected final long entity(int row) {
        return engine().table().id(checked(row));
    }

    /** The row of an entity, or {@link #NO_ROW} if it is gone or this peer does not see it. */
    protected final int row(long entity) {
        return engine().table().row(entity);
    }

    /** Whether the entity has a component. A despawned one has none, and nor has {@link #NO_ROW}. */
    protected final boolean has(Class<? extends SimComponent> component, int row) {
        int bit = engine().schema().component(component);
        return row != NO_ROW && (engine().table().mask(row) >>> bit & 1) != 0;
    }

    /** Adds a component with its initial values, unless the entity has it. Later systems of this tick see it. */
    protected final void add(Class<? extends SimComponent> component, int row) {
        setComponent(component, row, true);
    }

    /** Removes a component, if the entity has it. */
    protected final void remove(Class<? extends SimComponent> component, int row) {
        setComponent(component, row, false);
    }

    /**
     * Spawns an entity with no components, and returns its row. Its id follows from its parent's state, and whoever
     * predicts the parent predicts it too, so a predicted spawn simply is the server's entity.
     *
     * @throws IllegalStateException past {@link Game.Builder#maxSpawnsPerTick}
     */
    protected final int spawn(int parentRow) {
        return writing().spawn(checked(parentRow));
    }

    /** Ends an entity. If a client was wrong to, the entity comes back. */
    protected final void despawn(int row) {
        writing().despawn(checked(row));
    }

    /** Says that the entity was put somewhere else, so that it is never drawn or hit on the way there. */
    protected final void markTeleported(int row) {
        writing().markTeleported(checked(row));
    }

    /** Emits an event, to be delivered after the tick. Set its fields on the result. */
    protected final EventWriter emit(EventType type, int sourceRow) {
        return binding().events.begin(type, checked(sourceRow));
    }

    /** The number of the tick that is running. */
    protected final long tick() {
        return engine().tick();
    }

    /** How many ticks make a second in this game. */
    protected final int tickRateHz() {
        return binding().tickRateHz;
    }

    /**
     * The whole number of ticks that is nearest to a time, for a timer.
     *
     * @throws IllegalArgumentException if the time is negative, or more ticks than an int holds
     */
    protected final int ticks(double seconds) {
        double ticks = seconds * tickRateHz();
        if (!(ticks >= 0 && ticks <= Integer.MAX_VALUE)) {
            throw new IllegalArgumentException(seconds + " s is not a time that ticks can count");
        }
        return (int) Math.round(ticks);
    }

    /** A speed as the {@link Fixed fixed-point} distance to add to a position in each tick. */
    protected final int perTick(double unitsPerSecond) {
        return Fixed.of(unitsPerSecond / tickRateHz());
    }

    /** An acceleration as the {@link Fixed fixed-point} amount to add in each tick to a velocity in units a tick. */
    protected final int perTickSquared(double unitsPerSecondSquared) {
        return Fixed.of(unitsPerSecondSquared / tickRateHz() / tickRateHz());
    }

    /** Always throws {@link UnsupportedOperationException}: the switch would be neither sent nor rolled back. */
    @Override
    @SuppressWarnings("DoNotCallSuggester") // Its annotation is not a dependency.
    public final void setEnabled(boolean enabled) {
        throw new UnsupportedOperationException(
                Names.of(getClass())
                        + " cannot be switched on or off, since every peer must run the same systems: keep the switch in a field");
    }

    /** Always throws {@link UnsupportedOperationException}: it would list entities that a client must not simulate. */
    @Override
    @SuppressWarnings("DoNotCallSuggester")
    public final IntBag getEntityIds() {
        throw new UnsupportedOperationException(
                Names.of(getClass()) + " cannot list Artemis's entities: use the rows given to process, or rowsWith");
    }

    /** Does nothing: override {@link #entered}. */
    @Override
    public final void inserted(IntBag entities) {}

    /** Never called: override {@link #entered}. */
    @Override
    protected final void inserted(int artemisId) {}

    /** Does nothing: override {@link #left}. */
    @Override
    public final void removed(IntBag entities) {}

    /** Never called: override {@link #left}. */
    @Override
    protected final void removed(int artemisId) {}

    /** Always false, which keeps the system out of {@code World.process}. */
    @Override
    protected final boolean checkProcessing() {
        return false;
    }

    /** Never called: override {@link #process(Rows)}. */
    @Override
    protected final void processSystem() {}

    static int checked(int row) {
        if (row == NO_ROW) {
            throw new IllegalArgumentException("the entity is gone or not in view: check what row gives for NO_ROW");
        }
        return row;
    }

    private void setComponent(Class<? extends SimComponent> component, int row, boolean present) {
        if (engine().table().isAlive(checked(row))) {
            writing().entities().setComponent(row, engine().schema().component(component), present);
        }
    }

    final void bind(Engine engine, int tickRateHz) {
        if (binding != null) {
            throw new IllegalStateException(
                    Names.of(getClass()) + " already runs in a simulation: its factory must make a new one");
        }
        binding = new SystemBinding(this, engine, tickRateHz);
        engine.addPass(binding);
        helpersToBind.forEach(helper -> helper.accept(engine));
    }

    /** Sets up a helper object, such as {@link Dice}, once the system is in a simulation. */
    final void whenBound(Consumer<Engine> helper) {
        if (binding == null) {
            helpersToBind.add(helper);
        } else if (binding.engine.isTicking()) {
            throw new IllegalStateException(Names.of(getClass())
                    + " must make its Dice and Nearby once, in its constructor or in initialize()");
        } else {
            helper.accept(binding.engine);
        }
    }

    final SystemPass systemPass() {
        return binding();
    }

    final Engine engine() {
        return binding().engine;
    }

    /** Game code can also reach a system between ticks, and is then held to the simulation's rules. */
    final Engine writing() {
        Engine engine = engine();
        if (!engine.isTicking()) {
            engine.access().checkWrite("A system's helper that writes");
        }
        return engine;
    }

    private SystemBinding binding() {
        if (binding == null) {
            throw new IllegalStateException(Names.of(getClass())
                    + " is not in a simulation yet: add it with Game.Builder.system, and set it up in initialize()");
        }
        return binding;
    }

    /** Artemis's {@code begin} and {@code end} can be called only from here. */
    final void runTurn(Rows rows) {
        begin();
        process(rows);
        end();
    }
}
