package dev.sidestep.demo.run;

import dev.sidestep.demo.game.Arena;
import dev.sidestep.movement.MovementRules;

/** What a server is to host. */
public record World(MovementRules rules, int tickRateHz, int snapshotRateHz, int npcs) {
    /** An arena of this kind, ready to open. */
    public Arena.Builder arena(long seed) {
        return Arena.builder(rules)
                .tickRateHz(tickRateHz)
                .snapshotRateHz(snapshotRateHz)
                .npcs(npcs)
                .seed(seed);
    }
}
