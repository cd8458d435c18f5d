package dev.sidestep.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidestep.ecs.Simulation;
import dev.sidestep.movement.ArenaRules;
import dev.sidestep.movement.DoomRules;
import dev.sidestep.movement.MovementRules;
import org.junit.jupiter.api.Test;

/** Tuning must change no bit. */
class CrowdHashTest {
    private final Crowd crowd = new Crowd(5000);

    @Test
    void theArenaRulesReachTheirPinnedState() {
        assertThat(hashUnder(ArenaRules.builder(crowd.level()).build())).isEqualTo(0x76ACB10EE24B79E8L);
    }

    @Test
    void theDoomRulesReachTheirPinnedState() {
        assertThat(hashUnder(DoomRules.builder(crowd.level()).build())).isEqualTo(0x6A1FB0CB68DD7504L);
    }

    /** This crowd is large and scattered enough for the paths that only large worlds take. */
    @Test
    void fetchingAheadChangesNothing() {
        Crowd large = new Crowd(20_000);

        assertThat(hashOf(large, ArenaRules.builder(large.level()).build(), 30)).isEqualTo(0x3BD9C45A01F2299FL);
        assertThat(hashOf(large, DoomRules.builder(large.level()).build(), 30)).isEqualTo(0x6044A6C6DCE3770DL);
    }

    private long hashUnder(MovementRules rules) {
        return hashOf(crowd, rules, 100);
    }

    private static long hashOf(Crowd crowd, MovementRules rules, int ticks) {
        Simulation simulation = crowd.simulation(rules, 35, Crowd.Order.SHUFFLED);
        for (int tick = 0; tick < ticks; tick++) {
            simulation.step();
        }
        return simulation.hash();
    }
}
