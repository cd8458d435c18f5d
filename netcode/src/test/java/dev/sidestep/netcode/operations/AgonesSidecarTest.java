package dev.sidestep.netcode.operations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sidestep.netcode.operations.SidecarReporter.ServerStatus;
import dev.sidestep.netcode.operations.StandInSidecar.Fault;
import dev.sidestep.netcode.status.Counter;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.slf4j.Logger;
import org.slf4j.event.EventRecordingLogger;
import org.slf4j.event.Level;
import org.slf4j.event.SubstituteLoggingEvent;
import org.slf4j.helpers.MessageFormatter;
import org.slf4j.helpers.SubstituteLogger;

class AgonesSidecarTest {
    private static final String HEALTH = "POST /health";
    private static final String READY = "POST /ready";
    private static final String SHUTDOWN = "POST /shutdown";
    private static final String STATE = "GET /gameserver";
    private static final String PLAYERS = "PATCH /v1beta1/counters/players";
    private static final String CAPACITY = "GET /v1beta1/counters/players";

    /** So generous that a call to a sidecar that works never runs into it. */
    private static final int AMPLE_MILLIS = 60_000;

    @AutoClose
    private final StandInSidecar sidecar = new StandInSidecar(0);

    private final Queue<SubstituteLoggingEvent> logged = new ArrayDeque<>();
    private final Logger log = new EventRecordingLogger(new SubstituteLogger("agones", logged, false), logged);
    private final SidecarClient calls = new SidecarClient(sidecar.port(), AMPLE_MILLIS, log);
    private final SidecarReporter reporter = reporterOver(calls);

    AgonesSidecarTest() throws IOException {}

    @Test
    void isReadyOnceAndHealthyOnlyWhileTicksAdvance() {
        reporter.report(new ServerStatus(0, false, 0));
        assertThat(sidecar.takeCalls()).containsExactly(PLAYERS);

        reporter.report(new ServerStatus(60, false, 0));
        assertThat(sidecar.takeCalls()).containsExactly(HEALTH, READY);

        reporter.report(new ServerStatus(60, false, 0));
        assertThat(sidecar.takeCalls()).isEmpty();

        reporter.report(new ServerStatus(61, false, 3));
        assertThat(sidecar.takeCalls()).containsExactly(HEALTH, PLAYERS);
        assertThat(sidecar.players).isEqualTo(3);
    }

    @Test
    void catchesUpWithASidecarThatStartsLate() throws IOException {
        int port;
        SidecarReporter early;
        try (Socket notListening = new Socket()) {
            notListening.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
            port = notListening.getLocalPort();
            early = reporterOver(new SidecarClient(port, AMPLE_MILLIS, log));
            early.report(new ServerStatus(60, false, 2));
        }
        try (StandInSidecar late = new StandInSidecar(port)) {
            early.report(new ServerStatus(120, false, 2));

            assertThat(late.state).isEqualTo("Ready");
            assertThat(late.players).isEqualTo(2);
        }
    }

    @Test
    void triesAgainWhatFailed() {
        sidecar.faults.putAll(Map.of("/ready", Fault.FAIL, "/v1beta1/counters/players", Fault.FAIL));
        reporter.report(new ServerStatus(60, false, 1));
        assertThat(sidecar.takeCalls()).containsExactly(HEALTH, READY, PLAYERS, CAPACITY);

        sidecar.faults.clear();
        reporter.report(new ServerStatus(120, false, 1));
        assertThat(sidecar.takeCalls()).containsExactly(HEALTH, READY, PLAYERS);

        sidecar.faults.put("/shutdown", Fault.FAIL);
        reporter.shutDown();
        assertThat(sidecar.takeCalls()).containsExactly(SHUTDOWN, SHUTDOWN, SHUTDOWN);
    }

    @Test
    void aCountAboveTheCapacityKeepsTheCounterFullAndIsExplainedOnce() {
        sidecar.capacity = 4;
        assertThat(Stream.of(2, 7, 8, 3, 9).map(this::counterAfterReporting)).containsExactly(2, 4, 4, 3, 4);
        assertThat(warnings())
                .containsExactly(
                        PLAYERS + " to the Agones sidecar on port " + sidecar.port() + " failed: status 500 "
                                + sidecar.refusal,
                        "7 clients are more than the Agones counter \"players\" holds, so it is kept full, at 4."
                                + " Give it a capacity of maxClients");
    }

    @Test
    void theCounterFollowsACapacityThatChanges() {
        for (int capacity : new int[] {4, 6, 64, 0}) {
            sidecar.capacity = capacity;
            int players = capacity == 0 ? 10 : 9;
            assertThat(counterAfterReporting(players)).isEqualTo(Math.min(players, capacity));
        }
    }

    @Test
    void aReasonIsOneShortLineAndIsLoggedEvenAfterAnotherFailure() {
        sidecar.refusal = "zu groß\r\n\u001b[2J" + "x".repeat(5000);
        for (Fault fault : List.of(Fault.HANG_UP, Fault.HANG_UP, Fault.FAIL, Fault.FAIL)) {
            sidecar.faults.put("/health", fault);
            calls.post("/health");
        }

        assertThat(warnings()).hasSize(2).last().asString().endsWith("status 500 zu groß [2J" + "x".repeat(389));
    }

    @Test
    void anAllocatedServerIsNeverMadeReadyAgain() {
        sidecar.faults.put("/ready", Fault.HANG_UP);
        reporter.report(new ServerStatus(60, false, 0));
        sidecar.state = "Allocated";
        sidecar.faults.clear();
        sidecar.faults.put("/gameserver", Fault.FAIL);
        reporter.report(new ServerStatus(120, false, 0));
        sidecar.faults.clear();
        reporter.report(new ServerStatus(180, false, 0));

        assertThat(sidecar.takeCalls()).containsOnlyOnce(READY);
        assertThat(sidecar.state).isEqualTo("Allocated");
    }

    @Test
    void aReadyThatWasLostIsSentAgain() {
        sidecar.faults.put("/ready", Fault.HANG_UP);
        reporter.report(new ServerStatus(60, false, 0));
        sidecar.state = "Scheduled";
        sidecar.faults.clear();
        reporter.report(new ServerStatus(120, false, 0));

        assertThat(sidecar.takeCalls()).endsWith(HEALTH, STATE, READY);
    }

    @ParameterizedTest
    @EnumSource(names = {"HANG", "HANG_IN_BODY"})
    void givesUpOnACallThatHangs(Fault fault) {
        sidecar.faults.put("/health", fault);

        assertThat(new SidecarClient(sidecar.port(), 200, log).post("/health").isDone())
                .isFalse();
        assertThat(calls.post("/ready").isDone()).isTrue();
    }

    @Test
    void reportsALiveServerAndShutsDownEvenIfItHasStalled() throws InterruptedException {
        Rink rink = new Rink();
        rink.join();
        try (AgonesSidecar unused = builder("" + sidecar.port())
                .playerCounter("players")
                .period(Duration.ofMillis(10))
                .start(rink.server, rink.tasks::add)) {
            for (int round = 0; round < 100 && (sidecar.players != 1 || !sidecar.state.equals("Ready")); round++) {
                rink.play();
                rink.nextTask().run();
            }
            assertThat(sidecar.players).isEqualTo(1);
            assertThat(sidecar.state).isEqualTo("Ready");
            rink.nextTask();
        }
        assertThat(sidecar.state).isEqualTo("Shutdown");
        assertThat(rink.tasks).isEmpty();
    }

    @Test
    void aPausedServerStaysHealthy() throws InterruptedException {
        Rink rink = new Rink();
        rink.cell.setPaused(true);
        rink.play();

        try (AgonesSidecar unused =
                builder("" + sidecar.port()).period(Duration.ofMillis(10)).start(rink.server, rink.tasks::add)) {
            rink.nextTask().run();
            rink.nextTask().run();
            rink.nextTask();

            assertThat(rink.server.count(Counter.TICKS)).isZero();
            assertThat(sidecar.takeCalls()).containsExactly(HEALTH, READY, HEALTH);
        }
    }

    @Test
    void isAbsentOutsideAFleet() {
        assertThat(AgonesSidecar.fromEnvironment(Map.of())).isEmpty();
        assertThat(AgonesSidecar.fromEnvironment(Map.of("AGONES_SDK_HTTP_PORT", " ")))
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"0", "65536", "-1", "http", "99999999999"})
    void refusesABadPort(String port) {
        assertThatThrownBy(() -> builder(port)).hasMessage("AGONES_SDK_HTTP_PORT must be a port from 1 to 65535");
    }

    @Test
    void refusesBadSettings() {
        AgonesSidecar.Builder builder = builder("" + sidecar.port());

        assertThatThrownBy(() -> builder.playerCounter("a b")).hasMessageStartingWith("a counter's name");
        assertThatThrownBy(() -> builder.period(Duration.ZERO)).hasMessageStartingWith("the period must be");
    }

    private SidecarReporter reporterOver(SidecarClient through) {
        return new SidecarReporter(through, new PlayerCounter(through, "players", log));
    }

    private int counterAfterReporting(int players) {
        reporter.report(new ServerStatus(0, false, players));
        return sidecar.players;
    }

    private List<String> warnings() {
        return logged.stream()
                .filter(event -> event.getLevel() == Level.WARN)
                .map(event -> MessageFormatter.basicArrayFormat(event.getMessage(), event.getArgumentArray()))
                .toList();
    }

    private static AgonesSidecar.Builder builder(String port) {
        return AgonesSidecar.fromEnvironment(Map.of("AGONES_SDK_HTTP_PORT", port))
                .orElseThrow();
    }
}
