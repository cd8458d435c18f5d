package dev.sidestep.netcode;

import static dev.sidestep.netcode.Stepper.roundTrip;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.artemis.Aspect;
import dev.sidestep.ecs.Event;
import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.Game;
import dev.sidestep.ecs.Phase;
import dev.sidestep.ecs.Rows;
import dev.sidestep.ecs.SimSystem;
import dev.sidestep.netcode.Pucks.Dart;
import dev.sidestep.netcode.Pucks.Pilot;
import dev.sidestep.netcode.Pucks.Puck;
import dev.sidestep.netcode.Stepper.PuckHandler;
import dev.sidestep.netcode.status.Counter;
import dev.sidestep.netcode.status.DisconnectReason;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CellTest {
    record Say(String text) {}

    private static final MessageTypes CHAT =
            MessageTypes.builder().reliable(Say.class).build();

    private final List<String> log = new ArrayList<>();
    private final Stepper stepper = new Stepper(
            1,
            Pucks.builder().build(),
            server -> server.messages(CHAT).listener(new ServerListener() {
                @Override
                public void onCellFailure(Cell cell, Throwable failure) {
                    log.add(cell.name() + " failed: "
                            + Objects.requireNonNullElse(failure.getCause(), failure)
                                    .getMessage());
                }
            }),
            cell -> cell.handler(new Host("")));

    /** Relays chat within its cell, and throws at one point if asked to. */
    private final class Host implements CellHandler {
        private final String failsAt;

        Host(String failsAt) {
            this.failsAt = failsAt;
        }

        void reach(String point) {
            if (point.equals(failsAt)) {
                throw new IllegalStateException("broken " + point);
            }
        }

        @Override
        public void onJoin(Cell cell, Connection member) {
            log.add(member + " joins " + cell.name());
            reach("onJoin");
            if (!cell.name().equals("lobby")) {
                new PuckHandler().onJoin(cell, member);
            }
        }

        @Override
        public void onLeave(Cell cell, Connection member) {
            log.add(member + " leaves " + cell.name());
        }

        @Override
        public void onMessage(Cell cell, Connection member, Record message) {
            reach("onMessage");
            cell.broadcast(new Say(cell.name() + ": " + ((Say) message).text()));
        }

        @Override
        public void onEvent(Cell cell, Event event) {
            reach("onEvent");
        }

        @Override
        public void afterTick(Cell cell) {
            if (!cell.members().isEmpty()) {
                reach("afterTick");
            }
        }
    }

    private Cell open(String name) {
        Cell.Builder cell = stepper.server.newCell(name).handler(new Host(""));
        return (name.equals("lobby") ? cell : cell.game(stepper.game)).open();
    }

    private Player join() {
        return stepper.join(roundTrip(100), client -> client.messages(CHAT));
    }

    private Player move(Player player, Cell to) {
        stepper.connectionOf(player).moveTo(to);
        stepper.runMillis(500);
        return player;
    }

    @Test
    void aClientGoesToALobbyAndOnToAMatchWithoutReconnecting() {
        Player player = move(join(), open("lobby"));
        assertThat(player.client.cellName().orElse("")).isEqualTo("lobby");
        assertThat(player.client.hasSimulation()).isFalse();
        assertThat(stepper.world().entityCount()).isZero();
        player.client.send(new Say("hi"));
        stepper.runMillis(20_000);
        assertThat(player.messages).containsExactly(new Say("lobby: hi"));

        Cell match = open("match");
        move(player, match).eachTick = controls -> controls.set(Pilot.PUSH_X, 1);
        stepper.runMillis(1000);
        assertThat(match.simulation().get(player.avatar(), Puck.X)).isGreaterThan(Fixed.of(100));
        assertThat(log)
                .containsExactly(
                        "client 1 joins rink",
                        "client 1 leaves rink",
                        "client 1 joins lobby",
                        "client 1 leaves lobby",
                        "client 1 joins match");
        assertThat(stepper.server.count(Counter.CONNECTS)).isOne();
    }

    @Test
    void nothingThatIsUnderWayDuringAMoveLeaksIntoTheNextCell() {
        Cell match = open("match");
        Player stayer = join();
        Player mover = join();
        Player resident = move(join(), match);
        stepper.spawnPuck(1, 1);
        mover.eachTick = controls ->
                controls.set(Pilot.PUSH_X, mover.client.cellName().orElse("").equals("rink") ? 1 : 0);
        mover.link.set(roundTrip(1400));
        stepper.runMillis(300);
        mover.link.set(roundTrip(100));
        stepper.connectionOf(mover).moveTo(match);
        mover.client.send(new Say("meant for the rink"));
        stepper.runMillis(100);
        stayer.client.send(new Say("a"));
        stepper.runMillis(2000);
        resident.client.send(new Say("b"));
        stepper.runMillis(500);

        assertThat(stayer.messages).containsExactly(new Say("rink: a"));
        assertThat(mover.messages).isEqualTo(resident.messages).containsExactly(new Say("match: b"));
        assertThat(mover.client.simulation().entityCount()).isEqualTo(2);
        assertThat(match.simulation().get(mover.avatar(), Puck.X)).isZero();
        assertThat(mover.client.count(Counter.REJECTED_PACKETS)).isZero();
    }

    @Test
    void aClientThatIsMovedOnWhileItLoadsJoinsOnlyTheLastCell() {
        Player player = join();
        stepper.connectionOf(player).moveTo(open("first"));
        stepper.runMillis(20);
        move(player, open("second"));
        assertThat(log).containsExactly("client 1 joins rink", "client 1 leaves rink", "client 1 joins second");
    }

    @Test
    void closingACellDisconnectsOnlyTheMembersThatWereNotMoved() {
        Cell match = open("match");
        Player saved = move(join(), match);
        Player dropped = move(join(), match);
        stepper.connectionOf(saved).moveTo(stepper.cell);
        match.close();
        long lastTick = match.simulation().tick();
        stepper.runMillis(500);

        assertThat(saved.client.cellName().orElse("")).isEqualTo("rink");
        assertThat(dropped.disconnectedFor).isEqualTo(DisconnectReason.CELL_CLOSED);
        assertThat(match.members()).isEmpty();
        assertThat(match.simulation().tick()).isEqualTo(lastTick);
        assertThatThrownBy(() -> stepper.connectionOf(saved).moveTo(match)).hasMessage("cell \"match\" is closed");
    }

    @ParameterizedTest
    @ValueSource(strings = {"onJoin", "onMessage", "onEvent", "afterTick", "rule", "system"})
    void anExceptionInGameCodeClosesOnlyItsOwnCell(String point) {
        Host host = new Host(point);
        Game game = Pucks.builder()
                .system(Phase.REACTION, () -> new SimSystem(Aspect.all(Dart.class)) {
                    @Override
                    protected void process(Rows rows) {
                        if (rows.size() > 0) {
                            host.reach("system");
                        }
                    }
                })
                .build();
        Cell doomed = stepper.server
                .newCell("doomed")
                .game(game)
                .handler(host)
                .interestRule(sighting -> {
                    host.reach("rule");
                    return true;
                })
                .open();
        doomed.simulation().spawn(Puck.class);
        Player bystander = join().roam(1);
        Player victim = move(join().roam(2), doomed);
        victim.client.send(new Say("hi"));
        stepper.runMillis(5000);

        assertThat(log).containsOnlyOnce("doomed failed: broken " + point);
        assertThat(doomed.isOpen()).isFalse();
        assertThat(victim.disconnectedFor).isEqualTo(DisconnectReason.CELL_FAILED);
        assertThat(stepper.server.connections()).containsExactly(stepper.connectionOf(bystander));
        assertThat(stepper.server.count(Counter.CELL_FAILURES)).isOne();
        assertThat(bystander.corrections).isEmpty();
        assertThat(stepper.connectionOf(bystander).count(Counter.INPUT_TICKS)).isGreaterThan(300);
        assertThat(stepper.connectionOf(bystander).count(Counter.LATE_INPUTS)).isZero();
        assertThat(bystander.client.count(Counter.SNAPSHOTS)).isGreaterThan(165);
    }

    @Test
    void twoServersInOneJvmPlayAsEachWouldAlone() {
        Game game = Pucks.builder().build();
        List<Stepper> servers = Stream.generate(() -> new Stepper(1, game, server -> {}, cell -> {}))
                .limit(3)
                .toList();
        for (int i = 0; i < 3; i++) {
            servers.get(i)
                    .connect(roundTrip(100).withLossPercent(10), client -> {})
                    .roam(i / 2);
        }
        servers.get(0).runMillis(4000);
        for (int i = 0; i < 2000; i++) {
            servers.get(1).step();
            servers.get(2).step();
        }
        assertThat(servers.get(1).world().hash())
                .isEqualTo(servers.get(0).world().hash())
                .isNotEqualTo(servers.get(2).world().hash());
        assertThatThrownBy(() -> servers.get(1).server.connections().get(0).moveTo(servers.get(2).cell))
                .hasMessage("cell \"rink\" is another server's");
    }
}
