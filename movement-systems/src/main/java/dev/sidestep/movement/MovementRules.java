package dev.sidestep.movement;

import com.artemis.BaseSystem;
import com.artemis.World;
import dev.sidestep.ecs.Game;
import dev.sidestep.ecs.GameModule;
import dev.sidestep.ecs.Phase;
import dev.sidestep.ecs.SimComponent;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.movement.component.Body;
import dev.sidestep.movement.component.Dodge;
import dev.sidestep.movement.component.Input;
import dev.sidestep.movement.component.Movement;
import dev.sidestep.movement.component.MovementEvents;
import dev.sidestep.movement.component.Slide;
import dev.sidestep.movement.component.Touch;
import dev.sidestep.movement.component.Travel;
import dev.sidestep.movement.internal.Internals;
import dev.sidestep.movement.internal.PrivateFields;
import dev.sidestep.movement.internal.codec.RulesCodec;
import dev.sidestep.movement.internal.codec.StoredRules;
import dev.sidestep.movement.internal.mesh.LevelGeometry;
import dev.sidestep.movement.internal.mesh.LivePart;
import dev.sidestep.movement.internal.spatial.LevelGrid;
import dev.sidestep.movement.internal.system.BodyIndexSystem;
import dev.sidestep.movement.internal.system.RuleSet;
import dev.sidestep.movement.internal.system.TravelSystem;
import dev.sidestep.movement.level.Level;
import dev.sidestep.movement.level.Sector;
import dev.sidestep.movement.level.SpawnPoint;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How bodies move on one level: {@link ArenaRules}, {@link DoomRules}, or a kind that a later release adds. Immutable, so
 * any number of games and threads can share it.
 *
 * <pre>{@code
 * MovementRules rules = ArenaRules.builder(level).set(ArenaSetting.GRAVITY, 600).build();
 * Simulation simulation = Simulation.create(Game.builder().module(rules).build());
 * long player = rules.spawn(simulation, level.spawnPoints().get(0));
 * simulation.set(player, Input.FORWARD, 50);
 * simulation.step();
 * }</pre>
 *
 * @see Bodies
 * @see RayCast
 */
public abstract class MovementRules implements GameModule {
    private static final List<Class<? extends SimComponent>> COMPONENTS =
            List.of(Input.class, Movement.class, Body.class, Dodge.class, Slide.class);

    private final Level level;
    private final LevelGeometry geometry;
    private final LevelGrid grid;
    private final boolean contact;
    private final RuleSet ruleSet;

    MovementRules(LevelGeometry geometry, LevelGrid grid, boolean contact, RuleSet ruleSet) {
        level = geometry.level;
        this.geometry = geometry;
        this.grid = grid;
        this.contact = contact;
        this.ruleSet = ruleSet;
    }

    /**
     * The rules that {@link #toBytes} wrote, in this release or an earlier one. The bytes need not be trusted: time and
     * memory are bounded by the limits of a {@link Level}.
     *
     * @throws IllegalArgumentException naming the cause, if they are anything else
     */
    public static MovementRules fromBytes(byte[] bytes) {
        if (bytes.length == 0) {
            throw new IllegalArgumentException(
                    "cannot read the movement rules: they are cut short at 0 bytes. Was the cell opened with setup(rules.toBytes())?");
        }
        try {
            StoredRules stored =
                    RulesCodec.read(bytes, ArenaRules.STORED_SETTINGS.size(), DoomRules.STORED_QUIRKS.size());
            return stored instanceof StoredRules.Doom doom
                    ? DoomRules.fromStored(doom)
                    : ArenaRules.fromStored((StoredRules.Arena) stored);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("cannot read the movement rules: " + e.getMessage(), e);
        }
    }

    /**
     * The rule set, every setting and the level, for a joining client or a recording. A WAD map's blockmap and nodes are
     * included.
     */
    public final byte[] toBytes() {
        return RulesCodec.write(this instanceof DoomRules doom ? doom.toStored() : ((ArenaRules) this).toStored());
    }

    /** Adds the components, events and systems, and places entities by their position. A game takes one set of rules, and a client with other ones or another level is told so as it joins. */
    @Override
    public final void install(Game.Builder game) {
        COMPONENTS.forEach(game::components);
        game.events(MovementEvents.JUMPED, MovementEvents.DODGED, MovementEvents.LANDED, MovementEvents.LINE_CROSSED)
                .placedBy(Movement.X, Movement.Y, Movement.Z)
                .fingerprint("movement rules and level", toBytes());
        if (geometry.has3dContent()) {
            // Clients predict the parts and their riders, or a rider would be drawn at another time than its part.
            game.components(Touch.class, Travel.class)
                    .events(
                            MovementEvents.VOLUME_ENTERED,
                            MovementEvents.VOLUME_LEFT,
                            MovementEvents.CRUSHED,
                            MovementEvents.FELL_OUT)
                    .predictedWhile(PrivateFields.TRAVEL_PART)
                    .predictedWhile(PrivateFields.TOUCH_RIDES);
        }
        game.system(Phase.MOTION, () -> new TravelSystem(geometry, MovingParts::new));
        ruleSet.addSystems(game, () -> new BodyIndexSystem(geometry, ruleSet, Bodies::new));
    }

    /** Where the bodies move. */
    public final Level level() {
        return level;
    }

    /** Whether bodies block each other. */
    public final boolean contact() {
        return contact;
    }

    /** One of the rules' systems, from the {@code world} of a game's own system. */
    static <T extends BaseSystem> T systemOf(@Nullable World world, Class<T> type) {
        if (world == null) {
            throw new IllegalArgumentException("a system has no world while it is constructed: ask in initialize()");
        }
        T system = world.getSystem(type);
        if (system == null) {
            throw new IllegalArgumentException("the game has no movement: add the rules with Game.Builder.module");
        }
        return system;
    }

    /** The number of the sector at a fixed-point place, or {@link Sector#NONE} outside the level's walls or on meshes. */
    public final int sectorAt(int x, int y) {
        return grid.sectorAt(x, y);
    }

    /**
     * Makes a body that stands at a point, and returns its id. It has the five movement components, {@link Touch} if the level calls for it, and any others given.
     * Call it between ticks.
     *
     * @throws IllegalArgumentException if the point is outside the level, or the game lacks the rules or a component
     * @see Bodies#respawn
     */
    @SafeVarargs
    @SuppressWarnings("varargs") // Simulation.spawn only reads the array.
    public final long spawn(Simulation simulation, SpawnPoint point, Class<? extends SimComponent>... others) {
        // Bodies.of(simulation) would bring every system up to date, which is slow to do once for each of a crowd.
        Bodies bodies = Bodies.of(simulation.world());
        bodies.index.checkInside(point);
        long entity = simulation.spawn(others);
        for (Class<? extends SimComponent> component : COMPONENTS) {
            simulation.add(entity, component);
        }
        if (geometry.has3dContent()) {
            simulation.add(entity, Touch.class);
        }
        simulation.set(entity, Body.RADIUS, ruleSet.bodyRadius());
        simulation.set(entity, Body.HEIGHT, ruleSet.bodyHeight());
        bodies.respawn(entity, point);
        return entity;
    }

    /**
     * Makes an entity for each of the level's moving parts that has none, at the start of its path. A part without one is not there.
     * Call it between ticks, on the server.
     */
    public final void spawnMovingParts(Simulation simulation) {
        LivePart[] parts = MovingParts.of(simulation).travel.locateParts();
        for (int i = 0; i < parts.length; i++) {
            if (parts[i].entity == Simulation.NO_ENTITY) {
                long entity = simulation.spawn(Travel.class);
                simulation.set(entity, PrivateFields.TRAVEL_PART, i + 1);
                if (Internals.of(parts[i].part).startsLooping()) {
                    MovingParts.of(simulation).loop(entity);
                }
            }
        }
    }

    LevelGeometry geometry() {
        return geometry;
    }

    LevelGrid grid() {
        return grid;
    }
}
