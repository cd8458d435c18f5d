package dev.sidestep.ecs;

import com.artemis.ArtemisPlugin;
import com.artemis.World;
import com.artemis.WorldConfigurationBuilder;
import dev.sidestep.ecs.internal.artemis.GuardedWorld;
import dev.sidestep.ecs.internal.engine.Engine;
import dev.sidestep.ecs.internal.event.EventLog;
import dev.sidestep.ecs.internal.guard.ThreadGuard;
import dev.sidestep.ecs.internal.schema.EntityIds;
import dev.sidestep.ecs.internal.schema.FieldSpec;
import dev.sidestep.ecs.internal.schema.FloatBits;
import java.util.ArrayList;
import java.util.List;

/**
 * One running world of a {@link Game}, as it is seen and changed between ticks. It holds at most 524,288 entities.
 * {@link SimulationReader} describes entity ids and threading.
 *
 * <p>A server's cell steps its own simulation, which therefore refuses {@link #step} and {@link #restore}.
 */
public final class Simulation extends SimulationReader {
    /** The id that no entity has. It is 0 for good, and so what a {@code long} starts as. */
    public static final long NO_ENTITY = 0;

    /**
     * The entity that holds a game's {@linkplain Game.Builder#matchWide match-wide} components, and emits its match-wide
     * events. It is there from the start on every peer, is sent to every client and cannot be despawned. Until its first
     * snapshot is shown, a client has its initial values.
     */
    public static final long MATCH = EntityIds.MATCH;

    private static final int EVENT_MEMORY_TICKS = 128;

    private final EventDispatcher dispatcher;
    private final EventWriter eventWriter;
    private boolean mayRollBack;
    private boolean delivering;

    Simulation(Game game, Engine engine, World world, EventDispatcher dispatcher) {
        super(game, engine, world);
        this.dispatcher = dispatcher;
        eventWriter = new EventWriter(engine);
    }

    /**
     * Makes an empty simulation in a new Artemis world.
     *
     * @param plugins bring the game's ordinary Artemis systems, for rendering or sound. Those run in {@code
     *     World.process}, never in a tick. The world's invocation strategy is Sidestep's
     */
    public static Simulation create(Game game, ArtemisPlugin... plugins) {
        SimulationPlugin sidestep = new SimulationPlugin(game);
        World unused = new GuardedWorld(
                new WorldConfigurationBuilder().with(plugins).with(sidestep).build());
        return sidestep.simulation();
    }

    /** An entity id as Sidestep's messages print it, such as {@code 0v1}. It is for people: the form may change. */
    public static String describe(long entity) {
        return EntityIds.describe(entity);
    }

    /**
     * Runs one tick: every system over every entity, and then the listeners over the tick's events. If a listener
     * throws, every other call is still made, and then the first failure comes out of here. The tick is whole.
     *
     * @throws IllegalStateException if a system throws. It names the system and the tick, and has what was thrown as its
     *     cause. The tick is left half done, so {@link #restore} a state or drop the simulation
     */
    public void step() {
        access.checkStep("Simulation.step");
        ThreadGuard guard = access.guard();
        boolean claimed = guard.enter("Simulation.step", "another thread is stepping it: use it from one at a time");
        try {
            if (delivering) {
                throw new IllegalStateException("a listener cannot step the simulation: the tick has events left");
            }
            engine.stepAll();
            deliverEvents();
        } finally {
            if (claimed) {
                guard.release();
            }
        }
    }

    void deliverEvents() {
        if (!dispatcher.hasListeners()) {
            return;
        }
        EventLog events = engine.tickEvents();
        delivering = true;
        try {
            if (mayRollBack) {
                engine.ledger().settleThrough(engine.tick() - EVENT_MEMORY_TICKS - 1);
                engine.ledger().deliverOnce(engine.tick(), events);
            } else {
                engine.ledger().deliverFinal(engine.tick(), events);
            }
        } finally {
            delivering = false;
        }
    }

    /**
     * Makes an entity with these components at their initial values, and returns its id.
     *
     * @throws IllegalStateException if the simulation is full
     */
    @SafeVarargs
    public final long spawn(Class<? extends SimComponent>... components) {
        access.checkWrite("Simulation.spawn");
        checkBetweenTicks();
        long mask = 1;
        for (Class<? extends SimComponent> component : components) {
            mask |= 1L << game.schema.component(component);
        }
        int row = engine.entities().createRoot();
        engine.entities().setComponents(row, mask);
        return table.id(row);
    }

    /** Ends an entity, if it still exists. What it spawned lives on. */
    public void despawn(long entity) {
        access.checkWrite("Simulation.despawn");
        checkBetweenTicks();
        if (exists(entity)) {
            engine.despawn(row(entity));
        }
    }

    /** Gives an entity a component with its initial values, unless it has it. */
    public void add(long entity, Class<? extends SimComponent> component) {
        access.checkWrite("Simulation.add");
        engine.entities().setComponent(row(entity), game.schema.component(component), true);
    }

    /** Takes a component and its values from an entity, if it has it. */
    public void remove(long entity, Class<? extends SimComponent> component) {
        access.checkWrite("Simulation.remove");
        engine.entities().setComponent(row(entity), game.schema.component(component), false);
    }

    /**
     * Writes a field's raw value: use {@link Fixed#of} for units, and {@link Angle#ofDegrees} for an angle. An input
     * keeps its value until it is set again, which is how server code drives an NPC.
     *
     * @throws IllegalArgumentException if the value is out of range or the entity lacks the component
     */
    public void set(long entity, Field field, int value) {
        set(entity, field.spec, value);
    }

    /** As {@link #set(long, Field, int)}, for a float. */
    public void set(long entity, FloatField field, float value) {
        set(entity, field.spec, FloatBits.of(value));
    }

    private void set(long entity, FieldSpec field, int value) {
        access.checkWrite("Simulation.set");
        int row = row(entity);
        engine.set(game.schema.lane(field), row, value);
        if (!field.isInput()) {
            engine.entities().markOverwritten(row);
        }
    }

    /** As {@link #set(long, Field, int)}, for an enum or a text. */
    public <T> void set(long entity, ValueField<T> field, T value) {
        access.checkWrite("Simulation.set");
        engine.setValue(field.spec, row(entity), value);
        engine.entities().markOverwritten(row(entity));
    }

    /** As {@link #set(long, Field, int)}, for a rotation. */
    public void set(long entity, RotationField field, float x, float y, float z, float w) {
        access.checkWrite("Simulation.set");
        engine.setRotation(game.schema.lane(field.parts.get(0)), row(entity), x, y, z, w);
        engine.entities().markOverwritten(row(entity));
    }

    /** Writes 1 or 0 to a flag or a button. */
    public void set(long entity, Field flag, boolean value) {
        set(entity, flag, flag.raw(value));
    }

    /** As {@link #set(long, Field, int)}, for 64 bits. */
    public void set(long entity, LongField field, long value) {
        access.checkWrite("Simulation.set");
        int row = row(entity);
        engine.setLong(game.schema.lane(field.spec), row, value);
        engine.entities().markOverwritten(row);
    }

    /** Says that the entity was put somewhere else, so that it is never drawn or hit on the way there. */
    public void markTeleported(long entity) {
        access.checkWrite("Simulation.markTeleported");
        engine.markTeleported(row(entity));
    }

    /** As {@link Hierarchy#attachTo}, by entity ids. */
    public boolean attachTo(long entity, long parent, int offsetX, int offsetY, int offsetZ) {
        access.checkWrite("Simulation.attachTo");
        return engine.attachments().attach(row(entity), row(parent), offsetX, offsetY, offsetZ);
    }

    /** Leaves an entity where it is, with no parent. */
    public void detach(long entity) {
        access.checkWrite("Simulation.detach");
        engine.attachments().detach(row(entity));
    }

    /** Adds an event to those of the next tick. Set its fields on the result. */
    public EventWriter emit(EventType type, long source) {
        access.checkWrite("Simulation.emit");
        return eventWriter.begin(type, row(source));
    }

    /** Has a listener told of every event, after those added before it. It may change the state, but not step or restore. */
    public void addEventListener(EventListener listener) {
        access.checkRead("Simulation.addEventListener");
        dispatcher.add(listener);
    }

    /** Copies the whole state, in memory. Ordinary Artemis components are no part of it. The netcode's {@code Save} makes a file. */
    public SavedState save() {
        SavedState state = new SavedState(game);
        save(state);
        return state;
    }

    /** Copies the whole state over an earlier copy, which allocates nothing unless the world has grown. */
    public void save(SavedState state) {
        access.checkRead("Simulation.save");
        checkUsable(state);
        state.copy.save(engine);
    }

    /**
     * Goes back to a state that any simulation of this game saved, bringing back and removing entities as needed. Up to
     * 128 ticks can be run again without delivering any event a second time.
     */
    public void restore(SavedState state) {
        access.checkStep("Simulation.restore");
        checkUsable(state);
        state.copy.restore(engine);
    }

    /**
     * Copies those of these components that an entity has, to give to an entity of this or another simulation. Keys, and fields
     * that name an entity, mean nothing there and are left out.
     */
    @SafeVarargs
    public final SavedComponents save(long entity, Class<? extends SimComponent>... components) {
        access.checkRead("Simulation.save");
        List<Class<? extends SimComponent>> present = new ArrayList<>();
        for (Class<? extends SimComponent> component : components) {
            if (has(entity, component)) {
                present.add(component);
            }
        }
        return new SavedComponents(engine, row(entity), present);
    }

    /**
     * Gives an entity saved components and their values. Its other components stay.
     *
     * @throws IllegalArgumentException with nothing changed, if one is not a component of this game
     */
    public void set(long entity, SavedComponents saved) {
        access.checkWrite("Simulation.set");
        saved.copyTo(engine, row(entity));
    }

    private void checkUsable(SavedState state) {
        checkBetweenTicks();
        if (state.copy.schema() != game.schema) {
            throw new IllegalArgumentException("the state was saved from another Game");
        }
        mayRollBack = true;
    }
}
