package dev.sidestep.demo.run;

import static dev.sidestep.movement.component.Dodge.ACTIVE;
import static dev.sidestep.movement.component.Dodge.ARMED;
import static dev.sidestep.movement.component.Dodge.DONE;
import static dev.sidestep.movement.component.Dodge.READY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sidestep.demo.report.Report;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class MetersTest {
    private final DodgeMeter dodges = new DodgeMeter();
    private final DodgeMeter.Watch player = dodges.newWatch();
    private final TickMeter cost = new TickMeter(20);
    private long tick;

    @Test
    void blocksAreTimedAsTheyWereLived() {
        live(READY, ARMED, ACTIVE, ACTIVE, DONE, DONE, DONE, DONE, READY, ARMED, DONE, DONE, READY);

        assertThat(json(dodges::addTo))
                .isEqualTo("{\"dodges\":2,\"dodgeBlocks\":2,\"dodgeBlockTicksMin\":2,\"dodgeBlockTicksMax\":4}");
    }

    @Test
    void aBlockCutShortByARespawnSkippedTicksOrTheEndIsLeftOut() {
        live(ARMED, ACTIVE, DONE);
        player.interrupt();
        live(READY, ARMED, ACTIVE, DONE);
        tick += 5;
        live(DONE, DONE, READY, ARMED, ACTIVE, DONE);

        assertThat(json(dodges::addTo))
                .isEqualTo("{\"dodges\":3,\"dodgeBlocks\":0,\"dodgeBlockTicksMin\":0,\"dodgeBlockTicksMax\":0}");
    }

    @Test
    void theCostOfATickIncludesItsReceivingButNeitherWarmUpNorAnEmptyServer() {
        serve(500, 0, false);
        serve(60, 900, true);
        serve(10, 1, true);
        serve(500, 0, false);

        assertThat(json(cost::addTo))
                .isEqualTo("{\"tickP50Micros\":2,\"tickP99Micros\":2,\"allocatedBytesPerTick\":20}");
    }

    @Test
    void aRunThatEndsWhileWarmingUpReportsWhatItHas() {
        serve(5, 1, false);

        assertThat(json(cost::addTo)).contains("\"tickP50Micros\":2,");
    }

    private void live(int... states) {
        for (int state : states) {
            player.afterTick(++tick, state);
        }
    }

    /** Each tick takes two polls, and each poll allocates ten bytes for each of its microseconds. */
    private void serve(int ticks, long pollMicros, boolean hasClients) {
        for (int poll = 0; poll < 2 * ticks; poll++) {
            cost.polled(1000 * pollMicros, 10 * pollMicros, poll % 2, hasClients);
        }
    }

    private static String json(Consumer<Report> meter) {
        Report report = new Report();
        meter.accept(report);
        return report.toJson();
    }
}
