package dev.sidestep.movement.internal.arena;

import com.artemis.Aspect;
import dev.sidestep.movement.internal.system.Initializer;
import dev.sidestep.movement.internal.system.MoverSystem;

/** An arena system, with the settings converted for its simulation's tick rate. */
abstract class ArenaSystem extends MoverSystem {
    private final ArenaSettings settings;
    ArenaTuning tuning;

    ArenaSystem(Aspect.Builder aspect, ArenaSettings settings) {
        super(aspect);
        this.settings = settings;
    }

    @Initializer
    @Override
    protected void initialize() {
        tuning = new ArenaTuning(settings, tickRateHz());
    }
}
