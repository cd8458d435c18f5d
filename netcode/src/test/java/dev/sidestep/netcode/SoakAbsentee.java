package dev.sidestep.netcode;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidestep.ecs.Simulation;
import dev.sidestep.netcode.Pucks.Pilot;
import dev.sidestep.netcode.security.ReconnectTicket;
import java.time.Duration;

/** A client of a {@link Soak} that has fallen silent without a word, and what must hold for its slot. */
record SoakAbsentee(Connection connection, ReconnectTicket ticket, long sinceNs, boolean comesBack) {
    /** Its last packets may wait this long in a bottleneck. */
    private static final Duration SLACK = Duration.ofSeconds(5);

    void check(long nowNs) {
        Duration silence = Duration.ofNanos(nowNs - sinceNs);
        Duration overdue = silence.minus(Soak.PATIENCE).minus(SLACK);
        if (!connection.isOpen()) {
            assertThat(silence).as("the silence that lost a slot").isGreaterThan(Soak.GRACE);
        } else if (!connection.isAway()) {
            assertThat(overdue).as("the delay of the timeout").isNegative();
        } else {
            assertThat(overdue).as("the time away").isLessThan(Soak.GRACE);
            if (connection.avatar() != Simulation.NO_ENTITY) {
                Simulation world = connection.cell().orElseThrow().simulation();
                assertThat(world.get(connection.avatar(), Pilot.PUSH_X))
                        .as("a key of one who is away")
                        .isZero();
            }
        }
    }
}
