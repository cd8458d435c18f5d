package dev.sidestep.bench.pass;

import com.badlogic.ashley.core.ComponentMapper;
import com.badlogic.ashley.core.Engine;
import com.badlogic.ashley.core.Entity;
import com.badlogic.ashley.core.Family;
import com.badlogic.ashley.systems.IteratingSystem;

/** Ashley, with a component mapper. */
final class AshleyPass implements Pass {
    private static final ComponentMapper<Mover> MOVERS = ComponentMapper.getFor(Mover.class);

    private final Engine engine = new Engine();

    AshleyPass(int entities) {
        engine.addSystem(new IteratingSystem(Family.all(Mover.class).get()) {
            @Override
            protected void processEntity(Entity entity, float deltaTime) {
                MOVERS.get(entity).move();
            }
        });
        for (int i = 0; i < entities; i++) {
            engine.addEntity(new Entity().add(new Mover().startAs(i)));
        }
    }

    @Override
    public void run() {
        engine.update(1);
    }

    @Override
    public long checksum() {
        long sum = 0;
        for (Entity entity : engine.getEntities()) {
            sum += MOVERS.get(entity).weigh();
        }
        return sum;
    }
}
