package recipes;

import com.artemis.Aspect;
import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.Rows;
import dev.sidestep.ecs.SimComponent;
import dev.sidestep.ecs.SimSystem;
import dev.sidestep.movement.component.Movement;

/** A system in which players act on what is within their reach. */
abstract class ReachSystem extends SimSystem {
    private static final int REACH = Fixed.of(48);

    ReachSystem(Class<? extends SimComponent> ability) {
        super(Aspect.all(ability, Movement.class));
    }

    abstract void act(int player);

    @Override
    protected final void process(Rows players) {
        for (int i = 0; i < players.size(); i++) {
            act(players.get(i));
        }
    }

    final boolean reaches(int player, int other) {
        int dx = get(Movement.X, other) - get(Movement.X, player);
        int dy = get(Movement.Y, other) - get(Movement.Y, player);
        int dz = get(Movement.Z, other) - get(Movement.Z, player);
        return Fixed.length(dx, dy, dz) <= REACH;
    }
}
