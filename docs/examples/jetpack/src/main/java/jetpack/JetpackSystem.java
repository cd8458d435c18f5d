package jetpack;

import com.artemis.Aspect;
import dev.sidestep.ecs.Rows;
import dev.sidestep.ecs.SimSystem;
import dev.sidestep.movement.component.Movement;

/** The same code runs on the server, in prediction and in replay. */
final class JetpackSystem extends SimSystem {
    JetpackSystem() {
        super(Aspect.all(Jetpack.class, Movement.class));
    }

    @Override
    protected void process(Rows rows) {
        for (int i = 0; i < rows.size(); i++) {
            int row = rows.get(i);
            int fuel = get(Jetpack.FUEL, row);
            set(Jetpack.BURNING, row, is(Jetpack.THRUST, row) && fuel > 0);
            if (is(Jetpack.BURNING, row)) {
                set(Movement.VELOCITY_Z, row, get(Movement.VELOCITY_Z, row) + perTickSquared(1500));
                set(Jetpack.FUEL, row, fuel - 1);
                if (fuel == 1) {
                    set(Jetpack.COOLDOWN, row, ticks(1.0));
                    emit(Jetpack.RAN_DRY, row);
                }
            } else if (fuel == 0) {
                set(Jetpack.COOLDOWN, row, get(Jetpack.COOLDOWN, row) - 1);
                set(Jetpack.FUEL, row, get(Jetpack.COOLDOWN, row) == 0 ? Jetpack.FULL : 0);
            }
        }
    }
}
