package dev.sidestep.ecs;

import com.artemis.Aspect;
import com.artemis.BaseEntitySystem;
import com.artemis.annotations.SkipWire;
import dev.sidestep.ecs.internal.Engine;
import dev.sidestep.ecs.internal.Pass;
import dev.sidestep.ecs.internal.RowList;
import dev.sidestep.ecs.internal.SystemFailure;
import dev.sidestep.ecs.internal.Table;
import org.jspecify.annotations.Nullable;

/**
 * An Artemis system that takes part in the tick. The same code runs on the server, in prediction and in replay, and
 * cannot tell which, so it must give the same bits each time:
 *
 * <ul>
 *   <li>Everything that it remembers is in a field of a component. {@link RollbackCheck} finds what is not.
 *   <li>It reads no clock and no unseeded randomness.
 *   <li>Its side effects are {@linkplain #emit events}.
 * </ul>
 *
 * <p>It runs in {@link Simulation#step}, never in {@code World.process}. On a client it is given only the rows that the
 * client simulates; other entities can be read, with the fields that are sent to everyone.
 */
public abstract class SimSystem extends BaseEntitySystem {
    /** What {@link #row} gives for an entity that does not exist. */
    protected static final int NO_ROW = Table.NO_ROW;

    @SkipWire
    private @Nullable Binding binding;

    /** @param aspect which entities the system processes, such as {@code Aspect.all(Jetpack.class)} */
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

    /** A field's value. An entity that lacks the component has the initial value. */
    protected final int get(Field field, int row) {
        return column(field)[row];
    }

    /** A 64-bit field's value. */
    protected final long get(LongField field, int row) {
        return engine().getLong(engine().schema().lane(field.spec), row);
    }

    /**
     * Writes a field.
     *
     * @throws IllegalArgumentException if the value is out of range or the entity lacks the component
     */
    protected final void set(Field field, int row, int value) {
        engine().set(engine().schema().lane(field.spec), row, value);
    }

    /** Writes a 64-bit field. */
    protected final void set(LongField field, int row, long value) {
        engine().setLong(engine().schema().lane(field.spec), row, value);
    }

    /**
     * A field's values by row, for tight loops. Writes are not checked against the range here, but a server refuses to
     * send such a value. The array is replaced between ticks as the world grows, so ask again in each call, or in
     * {@link #findColumns}.
     */
    protected final int[] column(Field field) {
        Engine engine = engine();
        return engine.table().column(engine.schema().lane(field.spec));
    }

    /** The length of every column, for sizing derived state. */
    protected final int rowCapacity() {
        return engine().table().capacity();
    }

    /** The id of the entity in a row. */
    protected final long entity(int row) {
        return engine().table().id(row);
    }

    /** The row of an entity, or {@link #NO_ROW} if it is gone or this peer does not see it. */
    protected final int row(long entity) {
        return engine().table().row(entity);
    }

    /** Whether the entity has a component. A despawned one has none. */
    protected final boolean has(Class<? extends SimComponent> component, int row) {
        return (engine().table().mask(row) >>> engine().schema().component(component) & 1) != 0;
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
     */
    protected final int spawn(int parentRow) {
        return engine().spawn(parentRow);
    }

    /** Ends an entity. On a client this does nothing to an entity that it does not predict. */
    protected final void despawn(int row) {
        engine().despawn(row);
    }

    /** Says that the entity was put somewhere else, so that it is never drawn or hit on the way there. */
    protected final void markTeleported(int row) {
        engine().markTeleported(row);
    }

    /** Emits an event, to be delivered after the tick. Set its fields on the result. */
    protected final EventWriter emit(EventType type, int sourceRow) {
        return binding().events.begin(type, sourceRow);
    }

    /** The number of the tick that is running. */
    protected final long tick() {
        return engine().tick();
    }

    /** Ticks a second. Like everything here, it is available from {@code initialize} on. */
    protected final int tickRateHz() {
        return binding().tickRateHz;
    }

    /** Always false, which keeps the system out of {@code World.process}. */
    @Override
    protected final boolean checkProcessing() {
        return false;
    }

    @Override
    protected final void processSystem() {}

    private void setComponent(Class<? extends SimComponent> component, int row, boolean present) {
        if (engine().table().isAlive(row)) {
            engine().entities().setComponent(row, engine().schema().component(component), present);
        }
    }

    final void bind(Engine engine, int tickRateHz) {
        if (binding != null) {
            throw new IllegalStateException(
                    getClass().getSimpleName() + " already runs in a simulation: its factory must make a new one");
        }
        binding = new Binding(engine, tickRateHz);
        engine.addPass(binding);
    }

    private Engine engine() {
        return binding().engine;
    }

    private Binding binding() {
        if (binding == null) {
            throw new IllegalStateException(getClass().getSimpleName()
                    + " is not in a simulation yet: add it with Game.Builder.system, and set it up in initialize()");
        }
        return binding;
    }

    private final class Binding extends Pass {
        final Engine engine;
        final int tickRateHz;
        final EventWriter events;
        final Rows rows;
        private int capacityOfColumns;

        Binding(Engine engine, int tickRateHz) {
            super(engine.table(), getSubscription());
            this.engine = engine;
            this.tickRateHz = tickRateHz;
            events = new EventWriter(engine);
            rows = new Rows(new RowList(engine.table()));
        }

        @Override
        protected void process(RowList list) {
            try {
                rows.point(list);
                refreshColumns();
                begin();
                SimSystem.this.process(rows);
                end();
            } catch (Exception e) {
                throw failure(list.size() == 1 ? list.get(0) : NO_ROW, e);
            }
        }

        @Override
        protected void entered(int row) {
            try {
                refreshColumns();
                SimSystem.this.entered(row);
            } catch (Exception e) {
                throw failure(row, e);
            }
        }

        @Override
        protected void left(int row) {
            try {
                refreshColumns();
                SimSystem.this.left(row);
            } catch (Exception e) {
                throw failure(row, e);
            }
        }

        @Override
        protected void overwritten(int row) {
            try {
                refreshColumns();
                SimSystem.this.overwritten(row);
            } catch (Exception e) {
                throw failure(row, e);
            }
        }

        private SystemFailure failure(int row, Exception cause) {
            long entity = row == NO_ROW ? Simulation.NO_ENTITY : engine.table().id(row);
            return new SystemFailure(SimSystem.this.getClass(), engine.tick(), entity, cause);
        }

        private void refreshColumns() {
            if (capacityOfColumns != engine.table().capacity()) {
                findColumns();
                capacityOfColumns = engine.table().capacity();
            }
        }
    }
}
