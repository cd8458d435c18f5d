package dev.sidestep.ecs;

import com.artemis.ArtemisPlugin;
import com.artemis.BaseSystem;
import com.artemis.ComponentType;
import com.artemis.WorldConfigurationBuilder;
import com.artemis.WorldConfigurationBuilder.Priority;
import dev.sidestep.ecs.internal.FrameStrategy;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Installs a game into an Artemis world that has systems of its own, for rendering or sound. Those run when the game
 * calls {@code World.process}, and never in a tick or a replay. The plugin sets the world's invocation strategy.
 *
 * <p>{@link Simulation#create} does this for you. A plugin serves one world.
 */
public final class SimulationPlugin implements ArtemisPlugin {
    private final Game game;
    private @Nullable Simulation simulation;

    /** Prepares to install {@code game}. */
    public SimulationPlugin(Game game) {
        this.game = game;
    }

    @Override
    public void setup(WorldConfigurationBuilder world) {
        FrameStrategy strategy = new FrameStrategy();
        List<SimSystem> systems = game.createSystems();
        world.register(strategy);
        world.with(Priority.HIGHEST, new Starter(strategy, systems));
        world.with(Priority.HIGHEST - 1, systems.toArray(BaseSystem[]::new));
    }

    /**
     * The simulation in the world.
     *
     * @throws IllegalStateException if the world has not been built yet
     */
    public Simulation simulation() {
        if (simulation == null) {
            throw new IllegalStateException("there is no simulation until the World is built");
        }
        return simulation;
    }

    /** Initialised before any other system, so that the others can use the simulation as they start. */
    private final class Starter extends BaseSystem {
        private final FrameStrategy strategy;
        private final List<SimSystem> systems;

        Starter(FrameStrategy strategy, List<SimSystem> systems) {
            this.strategy = strategy;
            this.systems = systems;
        }

        @Override
        protected void initialize() {
            for (ComponentType type : world.getComponentManager().getComponentTypes()) {
                // An aspect that names an unregistered component would silently match nothing.
                if (SimComponent.class.isAssignableFrom(type.getType())) {
                    game.internal().component(type.getType());
                }
            }
            simulation = new Simulation(game, world, strategy, systems);
        }

        @Override
        protected void processSystem() {}
    }
}
