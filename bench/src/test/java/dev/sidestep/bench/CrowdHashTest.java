package dev.sidestep.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidestep.ecs.Simulation;
import dev.sidestep.movement.MovementRules;
import org.junit.jupiter.api.Test;

/** Tuning must change no bit. The crowd is large and scattered enough for the paths that only large worlds take. */
class CrowdHashTest {
    private final Crowd crowd = new Crowd(5000);

    @Test
    void theArenaRulesReachTheirPinnedState() {
        assertThat(hashUnder(MovementRules.arena(crowd.level()).build())).isEqualTo(0x76ACB10EE24B79E8L);
    }

    @Test
    void theDoomRulesReachTheirPinnedState() {
        assertThat(hashUnder(MovementRules.doom(crowd.level()).build())).isEqualTo(0x6A1FB0CB68DD7504L);
    }

    private long hashUnder(MovementRules rules) {
        Simulation simulation = crowd.simulation(rules, 35, Crowd.Order.SHUFFLED);
        for (int tick = 0; tick < 100; tick++) {
            simulation.step();
        }
        return simulation.hash();
    }
}
