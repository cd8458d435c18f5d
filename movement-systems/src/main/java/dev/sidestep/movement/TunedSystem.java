package dev.sidestep.movement;

import com.artemis.Aspect;

/** An arena system, with the settings converted for its simulation's tick rate. */
abstract class TunedSystem extends MoverSystem {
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
