package dev.sidestep.demo.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.gson.JsonParser;
import dev.sidestep.demo.game.Arena;
import dev.sidestep.demo.game.Instagib;
import dev.sidestep.demo.report.Figure;
import dev.sidestep.demo.report.Report;
import dev.sidestep.demo.world.Levels;
import dev.sidestep.movement.ArenaRules;
import dev.sidestep.netcode.Client;
import dev.sidestep.netcode.Server;
import dev.sidestep.netcode.status.Counter;
import dev.sidestep.netcode.transport.UdpTransport;
import java.util.SplittableRandom;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Bots on real loopback sockets and simulated time, so that the figures are exact however busy the machine is. */
class SwarmOverUdpTest {
    private static final int BOTS = 16;
    private static final long STEP_NS = 2_000_000;

    private final UdpTransport socket = UdpTransport.listen("127.0.0.1", 0);

    @AutoClose
    private final Server server =
            Server.builder(socket).messages(Instagib.MESSAGES).build();

    @AutoClose
    private final Swarm swarm = new Swarm(new SplittableRandom(1));

    private long nowNs;

    SwarmOverUdpTest() {
        Arena.builder(ArenaRules.builder(Levels.arena()).contact(false).build()).open(server);
        for (int i = 0; i < BOTS; i++) {
            swarm.add(Client.builder(
                    UdpTransport.connect("127.0.0.1", socket.localAddress().getPort())));
        }
    }

    @Test
    void everyInputIsInTimeAndNothingIsCorrected() {
        run(4000, true);

        assertThat(server.count(Counter.INPUT_TICKS)).isGreaterThan(BOTS * 60 * 3);
        assertThat(server.count(Counter.LATE_INPUTS)).isZero();
        assertThat(figure(Figure.STALLED)).isZero();
        assertThat(figure(Figure.CORRECTIONS)).isZero();
    }

    @Test
    void aSilenceTooShortToDisconnectShowsAsAStallFromItsSecondSecondOn() {
        run(2000, true);
        run(8000, false);

        assertThat(figure(Figure.CONNECTED)).isEqualTo(BOTS);
        assertThat(figure(Figure.STALLED)).isCloseTo(70, within(4.0));
    }

    @Test
    void botsThatNeverJoinedHaveMeasuredNothing() {
        run(500, false);

        assertThat(figure(Figure.STALLED)).isEqualTo(100);
        assertThat(report().toText().lines())
                .filteredOn(line -> line.matches(".*(correction|shown after|underruns|size of an update|est block).*"))
                .hasSize(7)
                .allMatch(line -> line.endsWith("not measured"));
    }

    private void run(int millis, boolean serverAnswers) {
        for (long endNs = nowNs + millis * 1_000_000L; nowNs < endNs; nowNs += STEP_NS) {
            swarm.poll(() -> nowNs, client -> {});
            if (serverAnswers) {
                server.poll(nowNs);
            }
        }
    }

    private Report report() {
        Report report = new Report();
        swarm.addTo(report);
        return report;
    }

    private double figure(Figure figure) {
        return JsonParser.parseString(report().toJson())
                .getAsJsonObject()
                .get(figure.key())
                .getAsDouble();
    }
}
