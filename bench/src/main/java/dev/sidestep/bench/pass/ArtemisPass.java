package dev.sidestep.bench.pass;

import com.artemis.Aspect;
import com.artemis.ComponentMapper;
import com.artemis.World;
import com.artemis.WorldConfigurationBuilder;
import com.artemis.systems.IteratingSystem;
import java.util.stream.IntStream;

/** Artemis with object components. */
final class ArtemisPass implements Pass {
    private final World world =
            new World(new WorldConfigurationBuilder().with(new MoveSystem()).build());
    private final ComponentMapper<Mover> movers = world.getMapper(Mover.class);
    private final int entities;

    ArtemisPass(int entities) {
        this.entities = entities;
        for (int i = 0; i < entities; i++) {
            movers.create(world.create()).startAs(i);
        }
    }

    @Override
    public void run() {
        world.process();
    }

    @Override
    public long checksum() {
        return IntStream.range(0, entities)
                .mapToLong(id -> movers.get(id).weigh())
                .sum();
    }

    private static final class MoveSystem extends IteratingSystem {
        @SuppressWarnings("NullAway.Init") // Artemis injects it.
        private ComponentMapper<Mover> movers;

        MoveSystem() {
            super(Aspect.all(Mover.class));
        }

        @Override
        protected void process(int entityId) {
            movers.get(entityId).move();
        }
    }
}
