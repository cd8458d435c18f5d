package dev.sidestep.netcode;

import static dev.sidestep.netcode.Stepper.roundTrip;
import static org.assertj.core.api.Assertions.assertThat;

import com.artemis.Aspect;
import dev.sidestep.ecs.Game;
import dev.sidestep.ecs.Phase;
import dev.sidestep.ecs.Rows;
import dev.sidestep.ecs.SimSystem;
import dev.sidestep.netcode.Pucks.Pilot;
import dev.sidestep.netcode.Pucks.Puck;
import dev.sidestep.netcode.status.DisconnectReason;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** A failure is told to both sides under its own name, and logged. */
class FailureTest {
    private final KeptLog serverLog = new KeptLog();
    private final KeptLog clientLog = new KeptLog();
    private final List<Disconnect> heard = new ArrayList<>();
    private final Stepper stepper = new Stepper(
            1,
            Pucks.builder().build(),
            server -> {
                server.log = serverLog;
                server.listener(new ServerListener() {
                    @Override
                    public void onDisconnect(Connection connection, Disconnect why) {
                        heard.add(why);
                    }
                });
            },
            cell -> {});

    static final class BuggySystem extends SimSystem {
        BuggySystem() {
            super(Aspect.all(Pilot.class));
        }

        @Override
        protected void process(Rows rows) {
            throw new ArithmeticException("a bug");
        }
    }

    /** Connects a client, and runs until both sides know that it has gone. */
    private Disconnect failureOf(Consumer<Client.Builder> options) {
        int before = heard.size();
        Player player = stepper.connect(roundTrip(20), options.andThen(client -> client.log = clientLog));
        stepper.runUntil(() -> !player.client.isOpen() && heard.size() > before);
        return player.client.whyDisconnected().orElseThrow();
    }

    @Test
    void aBugInAClientsSystemKeepsItsExceptionAndIsLoggedOnBothSides() {
        Game buggy = Pucks.builder().system(Phase.REACTION, BuggySystem::new).build();
        Disconnect why = failureOf(client -> client.game(buggy));

        assertThat(why.reason()).isEqualTo(DisconnectReason.CLIENT_FAILED);
        assertThat(why.detail()).contains("BuggySystem failed at tick", "a bug");
        assertThat(why.cause().orElseThrow()).rootCause().isInstanceOf(ArithmeticException.class);
        assertThat(clientLog.lines).containsExactly("ERROR Game code failed on the client, which leaves");
        assertThat(clientLog.thrown).containsExactly(why.cause().orElseThrow());
        assertThat(heard.get(0)).hasToString(why.toString());
        assertThat(heard.get(0).cause()).isEmpty();
        assertThat(serverLog.lines).containsExactly("WARN client 1 is gone: " + why);
    }

    @Test
    void aLoaderOrAPluginThatThrowsIsTheClientsFailureToo() {
        RuntimeException thrown = new IllegalStateException("no such level");
        Disconnect loading = failureOf(client -> client.gameLoader(cell -> {
            throw thrown;
        }));
        Disconnect plugging = failureOf(client -> client.plugin((unused, world) -> {
            throw thrown;
        }));

        assertThat(loading)
                .hasToString("the game's code failed on the client: the cell could not be loaded: no such level");
        assertThat(plugging)
                .hasToString(
                        "the game's code failed on the client: the cell's world could not be set up: no such level");
        assertThat(clientLog.thrown).containsExactly(thrown, thrown);
    }

    @Test
    void aMismatchIsLoggedWithBothRangesButSeldomOnTheServer() {
        Game other = Game.builder()
                .components(Puck.class, Pilot.class, ConnectionTest.Other.Dart.class)
                .events(Pucks.HOPPED, Pucks.LANDED, Pucks.BURST)
                .build();
        for (int i = 0; i < 3; i++) {
            failureOf(client -> client.game(other));
        }
        stepper.runMillis(10_000);
        failureOf(client -> client.game(other));

        String difference = "component Dart is declared differently; the client has [ticksLeft 0 to 7]";
        String both = " is gone: client and server declare the game differently: " + difference
                + "; the server has [ticksLeft 0 to 40]";
        assertThat(serverLog.lines)
                .containsExactly(
                        "WARN client 1" + both, "WARN client 4" + both + " (and 2 more since the last warning)");
        assertThat(clientLog.lines).hasSize(4).allMatch(line -> line.startsWith("WARN ") && line.endsWith(difference));
    }

    @Test
    void aCellsFailureReachesTheServersListenerWithItsCause() {
        RuntimeException thrown = new IllegalStateException("no room");
        stepper.cell.close();
        Cell doomed = stepper.server
                .newCell("doomed")
                .handler(new CellHandler() {
                    @Override
                    public void onJoin(Cell cell, Connection member) {
                        throw thrown;
                    }
                })
                .open();
        assertThat(doomed.failure()).isEmpty();

        assertThat(failureOf(client -> {}).reason()).isEqualTo(DisconnectReason.CELL_FAILED);
        assertThat(heard.get(0).cause()).containsSame(thrown);
        assertThat(doomed.failure()).containsSame(thrown);
        assertThat(serverLog.thrown).containsExactly(thrown);
    }

    @Test
    void aServerWithNoCellWarnsAndAGoodbyeDoesNot() {
        stepper.join(roundTrip(20)).client.close();
        stepper.runMillis(100);
        assertThat(heard).map(Disconnect::reason).containsExactly(DisconnectReason.LEFT);
        assertThat(serverLog.lines).isEmpty();

        stepper.cell.close();
        failureOf(client -> {});
        assertThat(serverLog.lines)
                .containsExactly("WARN client 2 is gone: the server has no cell open for this client");
    }
}
