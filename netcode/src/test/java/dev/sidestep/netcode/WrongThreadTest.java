package dev.sidestep.netcode;

import static dev.sidestep.netcode.Stepper.roundTrip;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sidestep.ecs.Simulation;
import dev.sidestep.ecs.SimulationReader;
import dev.sidestep.netcode.Pucks.Puck;
import dev.sidestep.netcode.status.Counter;
import dev.sidestep.netcode.testing.Diagnostics;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Calls from a thread that does not own the server or the client. */
@Timeout(60)
class WrongThreadTest {
    private final Stepper stepper = new Stepper(1);
    private final Player player = stepper.join(roundTrip(40));

    private Map<String, Runnable> serverCalls() {
        Server server = stepper.server;
        Cell cell = stepper.cell;
        Simulation simulation = cell.simulation();
        Connection member = stepper.connectionOf(player);
        PastView past = cell.asSeenBy(member);
        Cell.Builder pond = server.newCell("pond");
        long puck = member.avatar();
        Map<String, Runnable> calls = new LinkedHashMap<>();
        calls.put("Server.poll", server::poll);
        calls.put("Server.connections", server::connections);
        calls.put("Server.newCell", () -> server.newCell("lake"));
        calls.put("Server.close", server::close);
        calls.put("Cell.Builder.open", pond::open);
        calls.put("Cell.members", cell::members);
        calls.put("Cell.setImportance", () -> cell.setImportance(puck, 2));
        calls.put("Connection.kick", () -> member.kick(""));
        calls.put("Connection.avatar", member::avatar);
        calls.put("PastView.get", () -> past.get(puck, Puck.X));
        calls.put("Simulation.spawn", () -> simulation.spawn(Puck.class));
        return calls;
    }

    /** What each call throws on a thread named "stranger". */
    private static Map<String, String> complaintsAbout(Map<String, Runnable> calls) {
        Map<String, String> complaints = new LinkedHashMap<>();
        calls.forEach((name, call) -> complaints.put(
                name,
                CompletableFuture.runAsync(call, task -> new Thread(task, "stranger").start())
                        .handle((unused, thrown) ->
                                thrown == null ? "nothing" : thrown.getCause().toString())
                        .join()));
        return complaints;
    }

    private static void assertAllSay(Map<String, String> complaints, String why) {
        assertThat(complaints)
                .isNotEmpty()
                .allSatisfy((name, complaint) -> assertThat(complaint)
                        .isEqualTo("java.lang.IllegalStateException: " + name
                                + " was called on thread \"stranger\", but " + why));
    }

    @Test
    void aHostedServerRefusesEveryOtherThreadUntilTheHostIsClosed() {
        Map<String, Runnable> calls = serverCalls();
        Connection member = stepper.connectionOf(player);
        try (ServerHost unused = ServerHost.start(stepper.server)) {
            assertAllSay(complaintsAbout(calls), "a ServerHost runs this server: use its execute or submit");
            assertThat(member + " in " + stepper.cell.name()).isEqualTo("client 1 in rink");
            assertThatIllegalStateException()
                    .isThrownBy(() -> ServerHost.start(stepper.server))
                    .withMessage("this server has a ServerHost already");
        }
        assertThat(stepper.server.count(Counter.CONNECTS)).isOne();
    }

    @Test
    void aHostThatIsClosedAtOnceStillClosesItsServer() {
        for (int i = 0; i < 20; i++) {
            Server server = Server.builder().build();
            Cell cell = server.newCell("lobby").open();
            ServerHost.start(server).close();
            assertThat(cell.isOpen()).isFalse();
        }
    }

    @Test
    void aClosedServerGetsNoHost() {
        stepper.server.close();
        assertThatIllegalStateException()
                .isThrownBy(() -> ServerHost.start(stepper.server))
                .withMessage("the server is closed");
    }

    @Test
    void aHostGivesBackAnAnswerOrWhatWasThrown() {
        try (ServerHost host = ServerHost.start(stepper.server)) {
            assertThat(host.submit(() -> stepper.cell.simulation().game()).join())
                    .isSameAs(stepper.game);
            assertThatThrownBy(host.submit(() -> stepper.server.newCell("rink").open())::join)
                    .hasRootCauseMessage("a cell named \"rink\" is open already");
        }
    }

    @Test
    void aServerRefusesOtherThreadsDuringAPoll() {
        Map<String, Runnable> calls = serverCalls();
        Map<String, String> complaints = new LinkedHashMap<>();
        stepper.server
                .newCell("watch")
                .game(stepper.game)
                .handler(new CellHandler() {
                    @Override
                    public void afterTick(Cell cell) {
                        complaints.putAll(complaintsAbout(calls));
                        assertThatIllegalStateException()
                                .isThrownBy(() -> ServerHost.start(stepper.server))
                                .withMessage("a host cannot be started from within poll");
                    }
                })
                .open();
        stepper.runUntil(() -> !complaints.isEmpty());
        assertAllSay(complaints, "another thread is polling this server: use it from one thread at a time");
    }

    @Test
    void aClientRefusesOtherThreadsDuringAPoll() {
        Client client = player.client;
        View view = client.view();
        SimulationReader simulation = client.simulation();
        long puck = client.avatar();
        Map<String, Runnable> calls = Map.of(
                "Client.poll", client::poll,
                "Client.avatar", client::avatar,
                "Client.close", client::close,
                "View.getDouble", () -> view.getDouble(puck, Puck.X),
                "View.isPredicted", () -> view.isPredicted(puck),
                "Simulation.get", () -> simulation.get(puck, Puck.X),
                "Diagnostics.predictedHash", () -> Diagnostics.predictedHash(client));
        Map<String, String> complaints = new LinkedHashMap<>();
        player.eachTick = controls -> complaints.putAll(complaintsAbout(calls));
        stepper.runUntil(() -> !complaints.isEmpty());
        assertAllSay(complaints, "another thread is polling this client: use it from one thread at a time");
    }

    @Test
    void aDevicesThreadMayReachTheControlsDuringAPoll() {
        Client client = player.client;
        Map<String, Runnable> calls = Map.of("press", () -> {
            if (client.hasSimulation()) {
                client.controls().set(Pucks.Pilot.PUSH_X, 1);
            }
        });
        Map<String, String> complaints = new LinkedHashMap<>();
        player.eachTick = controls -> complaints.putAll(complaintsAbout(calls));
        stepper.runUntil(() -> !complaints.isEmpty());

        assertThat(complaints).containsEntry("press", "nothing");
        assertThat(client.controls().get(Pucks.Pilot.PUSH_X)).isOne();
    }

    @Test
    void pollingMayPassFromThreadToThread() {
        long before = player.client.count(Counter.SNAPSHOTS);
        assertThat(complaintsAbout(Map.of("play", () -> stepper.runMillis(500))))
                .containsEntry("play", "nothing");
        stepper.runMillis(500);
        assertThat(player.client.count(Counter.SNAPSHOTS) - before).isBetween(29L, 31L);
    }

    @Test
    void anInterestRuleMayReadOnEveryThreadOfItsServer() {
        Stepper shared = new Stepper(
                1,
                stepper.game,
                server -> server.threads(3),
                cell -> cell.interestRule(sighting ->
                        sighting.member().cell().orElseThrow().simulation().exists(sighting.entity())));
        List<Player> players = new ArrayList<>();
        for (int i = 0; i < 8; i++) {
            players.add(shared.join(roundTrip(20)));
        }
        shared.runMillis(5000);
        shared.server.close();
        assertThat(players).allMatch(each -> each.client.simulation().entityCount() == 8);
    }
}
