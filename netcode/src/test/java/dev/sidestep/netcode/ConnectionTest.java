package dev.sidestep.netcode;

import static dev.sidestep.netcode.Stepper.roundTrip;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sidestep.ecs.EventType;
import dev.sidestep.ecs.Field;
import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.Game;
import dev.sidestep.ecs.SimComponent;
import dev.sidestep.netcode.Pucks.Pilot;
import dev.sidestep.netcode.Pucks.Puck;
import dev.sidestep.netcode.Stepper.PuckHandler;
import dev.sidestep.netcode.internal.session.Tap;
import dev.sidestep.netcode.internal.transport.Addresses;
import dev.sidestep.netcode.security.ConnectToken;
import dev.sidestep.netcode.security.ServerKey;
import dev.sidestep.netcode.status.Counter;
import dev.sidestep.netcode.status.DisconnectReason;
import dev.sidestep.netcode.transport.LinkConditions;
import dev.sidestep.netcode.transport.OneWay;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** How a client keeps its place, and how it learns why it has lost it. */
class ConnectionTest {
    private static final LinkConditions LINK = roundTrip(100);

    static final class Other {
        public static final class Dart extends SimComponent {
            public static final Field TICKS_LEFT = Field.integer("ticksLeft", 0, 7);
        }

        private Other() {}
    }

    record Chat(String text) {}

    private static Stepper serving(Consumer<Server.Builder> options) {
        return new Stepper(1, Pucks.builder().build(), options, cell -> {});
    }

    private static void assertTold(Stepper stepper, Player player, DisconnectReason reason, String detail) {
        stepper.runUntil(() -> player.disconnectedFor != null);
        assertThat(player.disconnectedFor).isEqualTo(reason);
        assertThat(player.disconnectDetail).contains(detail);
        assertThat(player.client.isInCell()).isFalse();
    }

    private static void assertSteers(Stepper stepper, Player player, long avatar) {
        int before = stepper.world().get(avatar, Puck.X);
        player.eachTick = controls -> controls.set(Pilot.PUSH_X, 1);
        stepper.runMillis(1000);
        assertThat(player.avatar()).isEqualTo(avatar);
        assertThat(stepper.world().get(avatar, Puck.X)).isGreaterThan(before + Fixed.of(100));
        assertThat(stepper.server.count(Counter.CONNECTS)).isOne();
        assertThat(stepper.audit.checkedStates()).isPositive();
        assertThat(stepper.audit.mismatches()).isZero();
    }

    @Test
    void aClientWhoseAddressChangesPlaysOn() {
        Stepper stepper = new Stepper(1);
        Player player = stepper.join(LINK);
        stepper.runMillis(1000);
        long snapshotsBefore = player.client.count(Counter.SNAPSHOTS);
        Addresses.change(player.end);
        assertSteers(stepper, player, player.avatar());
        assertThat(player.client.count(Counter.SNAPSHOTS) - snapshotsBefore).isGreaterThan(22);
    }

    @Test
    void aClientThatReconnectsWhileItsOldSlotLivesGetsInAtOnceAndKeepsItsEntity() {
        PuckHandler handler = new PuckHandler() {
            @Override
            public void onRejoin(Cell cell, Connection member) {
                member.send(new Chat("welcome back"));
            }
        };
        MessageTypes types = MessageTypes.builder().reliable(Chat.class).build();
        Stepper stepper = new Stepper(
                1,
                Pucks.builder().build(),
                server -> server.maxClients(1).messages(types),
                cell -> cell.handler(handler));
        long scenery = stepper.spawnPuck(3, 4);
        Player old = stepper.join(LINK, client -> client.messages(types));
        stepper.runMillis(1000);
        long avatar = old.avatar();
        long startNs = stepper.nowNs;
        Player fresh = stepper.join(LINK, client -> client.messages(types).reconnect(old.client.reconnectTicket()));

        assertThat(Duration.ofNanos(stepper.nowNs - startNs)).isLessThan(Duration.ofMillis(600));
        assertSteers(stepper, fresh, avatar);
        assertThat(fresh.toldOf(scenery)).containsExactly("enter");
        assertThat(fresh.messages).containsExactly(new Chat("welcome back"));
        assertTold(stepper, old, DisconnectReason.REPLACED, "");
    }

    @Test
    void aReplacedClientIsGoneBeforeItsNamesakeConnects() {
        List<String> heard = new ArrayList<>();
        ServerListener listener = new ServerListener() {
            @Override
            public void onConnect(Connection connection) {
                heard.add(connection + " came");
            }

            @Override
            public void onDisconnect(Connection connection, Disconnect why) {
                heard.add(connection + " went");
            }
        };
        ServerKey key = ServerKey.generate();
        Stepper stepper = serving(server -> server.key(key).listener(listener));
        Instant never = Instant.ofEpochMilli(Long.MAX_VALUE);

        stepper.join(LINK, client -> client.token(ConnectToken.mint(key, 42, never, new byte[0])));
        stepper.join(LINK, client -> client.token(ConnectToken.mint(key, 42, never, new byte[0])));

        assertThat(heard).containsExactly("client 42 came", "client 42 went", "client 42 came");
    }

    @Test
    void aClientIsToldThatTheServerIsFull() {
        Stepper stepper = serving(server -> server.maxClients(1));
        stepper.join(LINK);
        assertTold(stepper, stepper.connect(LINK, client -> {}), DisconnectReason.SERVER_FULL, "");
    }

    @Test
    void aClientIsToldOfABadOrExpiredToken() {
        ServerKey key = ServerKey.generate();
        Instant now = Instant.parse("2030-01-01T00:00:00Z");
        Stepper stepper = serving(server -> server.key(key).wallClock(InstantSource.fixed(now)));
        ConnectToken foreign = ConnectToken.mint(ServerKey.generate(), 1, now.plusSeconds(9), new byte[0]);
        ConnectToken expired = ConnectToken.mint(key, 2, now.minusSeconds(9), new byte[0]);

        assertTold(stepper, stepper.connect(LINK, client -> {}), DisconnectReason.BAD_TOKEN, "");
        assertTold(stepper, stepper.connect(LINK, client -> client.token(foreign)), DisconnectReason.BAD_TOKEN, "");
        assertTold(stepper, stepper.connect(LINK, client -> client.token(expired)), DisconnectReason.EXPIRED_TOKEN, "");
    }

    @Test
    void aClientIsToldOfAnotherProtocolVersion() {
        Stepper stepper = new Stepper(1);
        Player player = stepper.connect(LINK, client -> {});
        player.client = Client.builder(Tap.speakingVersion(1, player.link))
                .listener(player)
                .build();
        assertTold(stepper, player, DisconnectReason.PROTOCOL_VERSION, "the server speaks version 2");
    }

    @Test
    void aClientIsToldWhichDeclarationDiffers() {
        Game.Builder bare =
                Game.builder().components(Puck.class, Pilot.class).events(Pucks.HOPPED, Pucks.LANDED, Pucks.BURST);
        Game withoutDart = bare.build();
        Game otherDart = bare.components(Other.Dart.class).build();
        Game otherEvent = Pucks.builder().events(EventType.of("extra")).build();
        Map<String, Consumer<Client.Builder>> cases = Map.of(
                "component Dart is registered on the server only", client -> client.game(withoutDart),
                "component Dart is declared differently; the client has [ticksLeft 0 to 7]",
                        client -> client.game(otherDart),
                "event extra is registered on the client only", client -> client.game(otherEvent),
                "message Chat is registered on the client only",
                        client -> client.messages(
                                MessageTypes.builder().reliable(Chat.class).build()),
                "60 Hz on the server and 30 here",
                        client -> client.game(Pucks.builder().tickRateHz(30).build()));
        cases.forEach((detail, options) -> {
            Stepper stepper = new Stepper(1);
            assertTold(stepper, stepper.connect(LINK, options), DisconnectReason.DIFFERENT_DECLARATIONS, detail);
            stepper.runMillis(200);
            assertThat(stepper.server.connections()).isEmpty();
        });
    }

    @Test
    void aClientIsToldOfAKickEvenIfTheFirstWordIsLost() {
        Stepper stepper = new Stepper(1);
        Player player = stepper.join(LINK);
        OneWay.incoming(player.link).set(LINK.withLossPercent(100));
        stepper.connectionOf(player).kick("no darts indoors");
        stepper.runMillis(1000);
        OneWay.incoming(player.link).set(LINK);
        assertTold(stepper, player, DisconnectReason.KICKED, "no darts indoors");
        assertThat(stepper.world().entityCount()).isZero();
    }

    @Test
    void aClientIsToldOfAShutdownAndOfAServerWithNoCell() {
        Stepper stepper = new Stepper(1);
        Player player = stepper.join(LINK);
        stepper.server.close();
        assertTold(stepper, player, DisconnectReason.SHUTDOWN, "");
        assertTold(stepper, stepper.connect(LINK, client -> {}), DisconnectReason.UNREACHABLE, "no answer");

        Stepper empty = new Stepper(1);
        empty.cell.close();
        assertTold(empty, empty.connect(LINK, client -> {}), DisconnectReason.NO_CELL, "");
    }

    @Test
    void aClientThatTheServerCannotHearIsToldOfTheTimeout() {
        Stepper stepper = serving(server -> server.timeout(Duration.ofSeconds(2)));
        Player player = stepper.join(LINK);
        OneWay.outgoing(player.link).set(LINK.withLossPercent(100));
        stepper.runMillis(2300);
        assertThat(player.disconnectedFor).isEqualTo(DisconnectReason.TIMEOUT);
        assertThat(stepper.cell.members()).isEmpty();
    }
}
