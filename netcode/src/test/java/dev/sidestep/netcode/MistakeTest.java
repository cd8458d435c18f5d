package dev.sidestep.netcode;

import static dev.sidestep.netcode.Stepper.roundTrip;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.sidestep.ecs.Game;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.netcode.Pucks.Puck;
import dev.sidestep.netcode.Stepper.PuckHandler;
import dev.sidestep.netcode.status.DisconnectReason;
import dev.sidestep.netcode.testing.Diagnostics;
import dev.sidestep.netcode.testing.MemoryNetwork;
import dev.sidestep.netcode.transport.Transport;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What a game is told when it uses a server or a client wrongly. */
class MistakeTest {
    private final Stepper stepper = new Stepper(1);

    @Test
    void timeMayNotGoBack() {
        Player player = stepper.join(roundTrip(20));
        player.client.poll(stepper.nowNs);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> stepper.server.poll(stepper.nowNs - 5))
                .withMessage("Server.poll was given a time 5 ns before the last: use one monotonic clock");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> player.client.poll(stepper.nowNs - 5))
                .withMessageStartingWith("Client.poll was given a time 5 ns before");
        stepper.runMillis(100);
        assertThat(player.client.isInCell()).isTrue();
    }

    @Test
    void aServerNeedsATransportThatListens() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Server.builder(stepper.server.connectLocally()))
                .withMessage("a server needs a transport that listens, not one that leads to a server");
    }

    @Test
    void aMemoryNetworkLeadsOnlyToItsOwnServers() {
        MemoryNetwork network = new MemoryNetwork(1);
        for (Transport stranger : List.of(new MemoryNetwork(1).listen(), stepper.server.connectLocally())) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> network.connect(stranger))
                    .withMessage("the server is on another network");
        }
    }

    @Test
    void aClientWithNoGameIsToldToGiveItOne() {
        Client client = Client.builder(stepper.server.connectLocally()).build();
        stepper.runUntil(() -> {
            client.poll(stepper.nowNs);
            return !client.isOpen();
        });
        assertThat(client.whyDisconnected().orElseThrow().reason()).isEqualTo(DisconnectReason.CLIENT_FAILED);
        assertThat(client.whyDisconnected().orElseThrow().detail())
                .endsWith("give it one with Client.Builder.game or gameLoader");
    }

    @Test
    void anInterestRadiusNeedsPositions() {
        Game nowhere = Game.builder().components(Puck.class).build();
        assertThatIllegalStateException()
                .isThrownBy(stepper.server.newCell("void").game(nowhere).interestRadius(100)::open)
                .withMessage("an interest radius needs positions: name their fields with Game.Builder.placedBy");
    }

    @Test
    void aNameIsFreeOnlyWhenItsCellIsClosed() {
        Cell.Builder namesake = stepper.server.newCell("rink");
        assertThatIllegalStateException()
                .isThrownBy(namesake::open)
                .withMessage("a cell named \"rink\" is open already");
        stepper.cell.close();
        assertThat(namesake.open().isOpen()).isTrue();
        assertThatIllegalStateException()
                .isThrownBy(namesake::open)
                .withMessage("this builder has opened its cell: call newCell for another");
    }

    @Test
    void aSecondListenerOrHandlerIsRefused() {
        assertThatIllegalStateException()
                .isThrownBy(
                        () -> Server.builder().listener(new ServerListener() {}).listener(new ServerListener() {}))
                .withMessage("the server has a listener already: let that one call the other");
        assertThatIllegalStateException()
                .isThrownBy(() -> Client.builder(stepper.dial(roundTrip(0)))
                        .listener(new Player())
                        .listener(new Player()))
                .withMessage("the client has a listener already: let that one call the other");
        assertThatIllegalStateException()
                .isThrownBy(() -> stepper.server
                        .newCell("pond")
                        .handler(new PuckHandler())
                        .handler(new PuckHandler()))
                .withMessage("the cell has a handler already: let that one call the other");
    }

    @Test
    void aClientSaysWhatItDoesNotHaveYet() {
        Client.Builder builder = Client.builder(stepper.server.connectLocally());
        Client client = builder.build();
        assertThatIllegalStateException()
                .isThrownBy(builder::build)
                .withMessageStartingWith("this builder has made its client");
        assertThatIllegalStateException()
                .isThrownBy(client::controls)
                .withMessageStartingWith("the client has never been polled");
        client.poll(0);
        assertThatIllegalStateException()
                .isThrownBy(client::controls)
                .withMessageEndingWith("check hasSimulation first");
        assertThatIllegalStateException()
                .isThrownBy(() -> Diagnostics.predictedHash(client))
                .withMessageEndingWith("check hasSimulation first");
        assertThat(client.cellName()).isEmpty();

        View view = stepper.join(roundTrip(20)).client.view();
        assertThatIllegalArgumentException()
                .isThrownBy(() -> view.getDouble(Simulation.NO_ENTITY, Puck.X))
                .withMessage("NO_ENTITY cannot be drawn: a client has no avatar until it is given one");
    }

    @Test
    void onlyItsCellStepsASimulationAndNothingChangesAClientsOrAClosedOne() {
        Simulation clients = (Simulation) stepper.join(roundTrip(20)).client.simulation();
        assertThatIllegalStateException()
                .isThrownBy(() -> clients.spawn(Puck.class))
                .withMessageEndingWith("its state comes from the server");
        assertThatIllegalStateException().isThrownBy(stepper.world()::step).withMessageEndingWith("its cell steps it");

        Cell empty = stepper.server.newCell("pond").game(stepper.game).open();
        empty.close();
        assertThatIllegalStateException()
                .isThrownBy(() -> empty.simulation().spawn(Puck.class))
                .withMessageEndingWith("cell \"pond\" is closed");

        stepper.cell.close();
        stepper.step();
        assertThat(stepper.world().entityCount())
                .as("the member's avatar was still despawned")
                .isZero();
        assertThatIllegalStateException()
                .isThrownBy(() -> stepper.spawnPuck(0, 0))
                .withMessageEndingWith("cell \"rink\" is closed");
    }

    @Test
    void anExceptionInOnOpenComesOutOfOpenAndLeavesNoCell() {
        Cell.Builder pond = stepper.server.newCell("pond").handler(new CellHandler() {
            @Override
            public void onOpen(Cell cell) {
                cell.simulation();
            }
        });
        assertThatIllegalStateException().isThrownBy(pond::open).withMessageContaining("has no simulation");
        assertThat(stepper.server.newCell("pond").open().isOpen()).isTrue();
    }
}
