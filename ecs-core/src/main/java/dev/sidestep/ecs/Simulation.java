package dev.sidestep.ecs;

import com.artemis.ArtemisPlugin;
import com.artemis.World;
import com.artemis.WorldConfigurationBuilder;
import dev.sidestep.ecs.internal.Engine;
import dev.sidestep.ecs.internal.EntityIds;
import dev.sidestep.ecs.internal.EventLedger.News;
import dev.sidestep.ecs.internal.EventLog;
import dev.sidestep.ecs.internal.FrameStrategy;
import dev.sidestep.ecs.internal.RowList;
import dev.sidestep.ecs.internal.Table;
import java.util.List;
import java.util.function.LongConsumer;

/**
 * One running world of a {@link Game}. This is the view from between ticks, where an entity is known by its id: a
 * positive {@code long} that is the same on every peer, and that carries a generation, so it is not mistaken for a
 * later entity. Methods that take an id throw {@link IllegalArgumentException} if the entity does not exist, unless
 * they say otherwise.
 *
 * <p>A simulation holds at most 524,288 entities. It is not thread-safe.
 */
public final class Simulation {
    /** The id that no entity has. */
    public static final long NO_ENTITY = 0;

    /** How many ticks back a {@link #restore} can go without delivering any event a second time. */
    public static final int EVENT_MEMORY_TICKS = 128;

    private final Game game;
    private final World world;
    private final Engine engine;
    private final Table table;
    private final EventDispatcher dispatcher;
    private final EventWriter eventWriter;
    private boolean mayRollBack;

    Simulation(Game game, World world, FrameStrategy strategy, List<SimSystem> systems) {
        this.game = game;
        this.world = world;
        dispatcher = new EventDispatcher(game.internal());
        engine = new Engine(game.internal(), game.maxSpawnsPerTick(), world, strategy, dispatcher);
        table = engine.table();
        eventWriter = new EventWriter(engine);
        systems.forEach(system -> system.bind(engine, game.tickRateHz()));
    }

    /** Creates an empty simulation in a new Artemis world, along with any plugins of the game's own. */
    public static Simulation create(Game game, ArtemisPlugin... plugins) {
        SimulationPlugin sidestep = new SimulationPlugin(game);
        World unused = new World(
                new WorldConfigurationBuilder().with(plugins).with(sidestep).build());
        return sidestep.simulation();
    }

    /** The game that it runs. */
    public Game game() {
        return game;
    }

    /** Runs every system over every entity once, then delivers the tick's events. */
    public void tick() {
        engine.stepAll();
        if (!dispatcher.hasListeners()) {
            return;
        }
        EventLog events = engine.tickEvents();
        if (mayRollBack) {
            engine.ledger().settleThrough(engine.tick() - EVENT_MEMORY_TICKS - 1);
            for (int i = 0; i < events.size(); i++) {
                engine.ledger().deliverOnce(News.HAPPENED, engine.tick(), events, i);
            }
        } else {
            engine.ledger().deliverFinal(engine.tick(), events);
        }
    }

    /** The number of the last tick that ran. It starts at 0. */
    public long currentTick() {
        return engine.tick();
    }

    /** Spawns an entity with these components at their initial values, and returns its id. */
    @SafeVarargs
    public final long spawn(Class<? extends SimComponent>... components) {
        checkBetweenTicks();
        long mask = 1;
        for (Class<? extends SimComponent> component : components) {
            mask |= 1L << game.internal().component(component);
        }
        int row = engine.entities().createRoot();
        engine.entities().setComponents(row, mask);
        return table.id(row);
    }

    /** Ends an entity, if it still exists. */
    public void despawn(long entity) {
        checkBetweenTicks();
        if (exists(entity)) {
            engine.entities().destroy(row(entity));
        }
    }

    /** Whether the entity exists, here and now. */
    public boolean exists(long entity) {
        return table.row(entity) != Table.NO_ROW;
    }

    /** How many entities exist. */
    public int entityCount() {
        return table.entityCount();
    }

    /** Visits the entities that have a component, in the order of their ids. The action may spawn and despawn. */
    public void forEach(Class<? extends SimComponent> component, LongConsumer action) {
        checkBetweenTicks();
        int bit = game.internal().component(component);
        engine.entities().flush();
        RowList all = engine.entities().all();
        for (int i = 0; i < all.size(); i++) {
            int row = all.get(i);
            if ((table.mask(row) >>> bit & 1) != 0) {
                long entity = table.id(row);
                action.accept(entity);
                i = all.indexAfter(entity, i) - 1;
            }
        }
    }

    /** Whether the entity exists and has the component. */
    public boolean has(long entity, Class<? extends SimComponent> component) {
        int bit = game.internal().component(component);
        int row = table.row(entity);
        return row != Table.NO_ROW && (table.mask(row) >>> bit & 1) != 0;
    }

    /** Adds a component with its initial values, unless the entity has it. */
    public void add(long entity, Class<? extends SimComponent> component) {
        engine.entities().setComponent(row(entity), game.internal().component(component), true);
    }

    /** Removes a component, if the entity has it. */
    public void remove(long entity, Class<? extends SimComponent> component) {
        engine.entities().setComponent(row(entity), game.internal().component(component), false);
    }

    /** The raw value of a field of a component that the entity has. */
    public int get(long entity, Field field) {
        int lane = game.internal().lane(field.internal());
        int row = row(entity);
        engine.checkHas(lane, row);
        return table.column(lane)[row];
    }

    /** The value of a 64-bit field of a component that the entity has. */
    public long get(long entity, LongField field) {
        int lane = game.internal().lane(field.internal());
        int row = row(entity);
        engine.checkHas(lane, row);
        return engine.getLong(lane, row);
    }

    /**
     * Writes a field. Server code drives an NPC by setting its input fields before each tick.
     *
     * @throws IllegalArgumentException if the value is out of range or the entity lacks the component
     */
    public void set(long entity, Field field, int value) {
        int row = row(entity);
        engine.set(game.internal().lane(field.internal()), row, value);
        if (!field.internal().isInput()) {
            engine.entities().markOverwritten(row);
        }
    }

    /** Writes a 64-bit field. */
    public void set(long entity, LongField field, long value) {
        int row = row(entity);
        engine.setLong(game.internal().lane(field.internal()), row, value);
        engine.entities().markOverwritten(row);
    }

    /** Says that the entity was put somewhere else, so that it is never drawn or hit on the way there. */
    public void markTeleported(long entity) {
        engine.markTeleported(row(entity));
    }

    /** Emits an event as part of the next tick. Set its fields on the result. */
    public EventWriter emit(EventType type, long source) {
        return eventWriter.begin(type, row(source));
    }

    /** Adds a listener for every event. It may change the simulation, but not tick or restore it. */
    public void addEventListener(EventListener listener) {
        dispatcher.add(listener);
    }

    /** Saves the whole state. */
    public SavedState save() {
        SavedState state = new SavedState(game);
        save(state);
        return state;
    }

    /** Saves the whole state over an earlier one. */
    public void save(SavedState state) {
        checkUsable(state);
        state.copy.save(engine);
    }

    /** Goes back to a state that any simulation of this game saved, bringing back and removing entities as needed. */
    public void restore(SavedState state) {
        checkUsable(state);
        state.copy.restore(engine);
    }

    /** A hash of the entities, their components and every field. Equal states have equal hashes on every JVM. */
    public long hash() {
        checkBetweenTicks();
        return engine.hash();
    }

    /** One of the game's systems, told of every change made so far, for queries such as a ray cast. */
    public <T extends SimSystem> T system(Class<T> type) {
        if (!engine.isTicking()) {
            engine.entities().flush();
        }
        T system = world.getSystem(type);
        if (system == null) {
            throw new IllegalArgumentException(type.getSimpleName() + " is not a system of this game");
        }
        return system;
    }

    /** The Artemis world. Call its {@code process} once a frame to run the game's ordinary systems. */
    public World world() {
        return world;
    }

    /** The entity's id in {@link #world}, for attaching ordinary components. It differs between peers. */
    public int artemisId(long entity) {
        return engine.entities().artemis().entityAt(row(entity));
    }

    /** The entity that has this id in {@link #world}, or {@link #NO_ENTITY} if it is not simulated. */
    public long entityOf(int artemisId) {
        int row = engine.entities().artemis().rowOf(artemisId);
        return row == Table.NO_ROW ? NO_ENTITY : table.id(row);
    }

    /** For Sidestep's own modules; not API. */
    public Engine internal() {
        return engine;
    }

    int row(long entity) {
        int row = table.row(entity);
        if (row == Table.NO_ROW) {
            throw new IllegalArgumentException("there is no entity " + EntityIds.describe(entity));
        }
        return row;
    }

    private void checkUsable(SavedState state) {
        checkBetweenTicks();
        if (state.copy.schema() != game.internal()) {
            throw new IllegalArgumentException("the state was saved from another Game");
        }
        mayRollBack = true;
    }

    private void checkBetweenTicks() {
        if (engine.isTicking()) {
            throw new IllegalStateException("a system must use its own methods, not those of Simulation");
        }
    }
}
