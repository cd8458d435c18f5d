package dev.sidestep.movement;

import com.artemis.Aspect;
import dev.sidestep.ecs.SimSystem;

/** An arena system, with the settings converted for its simulation's tick rate. */
abstract class TunedSystem extends SimSystem {
    private final ArenaSettings settings;
    ArenaTuning tuning;

    TunedSystem(Aspect.Builder aspect, ArenaSettings settings) {
        super(aspect);
        this.settings = settings;
    }

    @Initializer
    @Override
    protected void initialize() {
        tuning = new ArenaTuning(settings, tickRateHz());
    }
}
