package dev.sidestep.bench.pass;

import com.artemis.Aspect;
import dev.sidestep.ecs.Game;
import dev.sidestep.ecs.Phase;
import dev.sidestep.ecs.Rows;
import dev.sidestep.ecs.SimSystem;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.movement.component.Input;
import dev.sidestep.movement.component.Movement;
import dev.sidestep.movement.component.Slide;

/**
 * A whole tick of a simulation with two systems that are written for the JIT to vectorise, as a game's own could be.
 */
final class SidestepPass implements Pass {
    private final Simulation simulation = Simulation.create(Game.builder()
            .components(Movement.class, Input.class, Slide.class)
            .system(Phase.MOTION, DriftSystem::new)
            .system(Phase.MOTION, VectorisedFrictionSystem::new)
            .build());

    SidestepPass(int entities) {
        for (int i = 0; i < entities; i++) {
            long entity = simulation.spawn(Movement.class, Input.class, Slide.class);
            simulation.set(entity, Input.FORWARD, RUNNING);
            simulation.set(entity, Movement.VELOCITY_X, Pass.startVelocityX(i));
            simulation.set(entity, Movement.VELOCITY_Y, Pass.startVelocityY(i));
        }
    }

    @Override
    public void run() {
        simulation.step();
    }

    @Override
    public long checksum() {
        long[] sum = {0};
        simulation.forEach(
                Movement.class,
                entity -> sum[0] += Pass.weigh(
                        simulation.get(entity, Movement.X),
                        simulation.get(entity, Movement.Y),
                        simulation.get(entity, Movement.VELOCITY_X),
                        simulation.get(entity, Movement.VELOCITY_Y)));
        return sum[0];
    }

    private static final class DriftSystem extends SimSystem {
        DriftSystem() {
            super(Aspect.all(Movement.class));
        }

        @Override
        protected void process(Rows rows) {
            for (int run = 0; run < rows.runCount(); run++) {
                ArraysPass.drift(column(Movement.X), column(Movement.VELOCITY_X), rows.runStart(run), rows.runEnd(run));
                ArraysPass.drift(column(Movement.Y), column(Movement.VELOCITY_Y), rows.runStart(run), rows.runEnd(run));
            }
        }
    }
}
