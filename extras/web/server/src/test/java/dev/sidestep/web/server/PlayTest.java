package dev.sidestep.web.server;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sidestep.ecs.Game;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.movement.ArenaRules;
import dev.sidestep.movement.component.Input;
import dev.sidestep.movement.component.Movement;
import dev.sidestep.movement.level.Level;
import dev.sidestep.movement.level.Outline;
import dev.sidestep.movement.level.SpawnPoint;
import dev.sidestep.netcode.Cell;
import dev.sidestep.netcode.CellHandler;
import dev.sidestep.netcode.Client;
import dev.sidestep.netcode.Connection;
import dev.sidestep.netcode.Server;
import dev.sidestep.netcode.status.DisconnectReason;
import dev.sidestep.netcode.transport.CombinedTransport;
import dev.sidestep.netcode.transport.Transport;
import dev.sidestep.netcode.transport.UdpTransport;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Real clients in one cell, one of them always over UDP. */
class PlayTest extends Rig {
    private final ArenaRules rules = ArenaRules.builder(
                    Level.builder().room(0, 512, Outline.regular(8, 0, 0, 512)).build())
            .contact(false)
            .build();
    private final Game game = Game.builder().module(rules).build();
    private final List<Client> clients = new ArrayList<>();
    private Server server;
    private Client overUdp;
    private long nowNs;

    @ParameterizedTest
    @CsvSource({"WEBSOCKET, false", "WEBSOCKET, true", "WEBTRANSPORT, false", "WEBTRANSPORT, true"})
    void aUdpClientSeesABrowserMoveAndLeave(Way way, boolean isSecure, @TempDir Path folder) throws Exception {
        Pem pem = Pem.write(folder, "EC");
        if (isSecure) {
            http = pem.client();
            serve(builder -> builder.certificate(pem.chain(), pem.key()));
        } else {
            serve(builder -> {});
        }
        openCell();
        Tab tab = isSecure && way == Way.WEBTRANSPORT ? dialTrusting(List.of(pem.hash())) : dial(way);
        Client browser = join(tab);

        walk(browser);
        assertThat(server.connections())
                .hasSize(2)
                .allSatisfy(connection -> assertThat(
                                ((InetSocketAddress) connection.remoteAddress().orElseThrow()).getHostString())
                        .isEqualTo("127.0.0.1"));
        clients.remove(browser);
        tab.hangUp(true);

        // The game's clock stands still, so no timeout can do this.
        await(() -> {
            server.poll(nowNs);
            return server.connections().size() == 1;
        });
        assertThat(server.connections().get(0).clientId()).isEqualTo(overUdp.clientId());
    }

    @ParameterizedTest
    @EnumSource
    void aBrowserHearsThatTheServerShutDown(Way way) throws Exception {
        serve(builder -> {});
        openCell();
        Client browser = join(dial(way));

        server.close();

        await(() -> {
            browser.poll(nowNs);
            return !browser.isOpen();
        });
        assertThat(browser.whyDisconnected().orElseThrow().reason()).isEqualTo(DisconnectReason.SHUTDOWN);
    }

    @Test
    void garbageOnBothPortsDisturbsNobodyAndIsNotLogged() throws Exception {
        serve(builder -> {});
        openCell();
        Client overTcp = join(dial(Way.WEBSOCKET));
        Client overQuic = join(dial(Way.WEBTRANSPORT));
        List<Tab> vandals = List.of(dial(Way.WEBSOCKET), dial(Way.WEBTRANSPORT));
        int linesBefore = logged().size();

        Random random = new Random(7);
        try (DatagramSocket socket = new DatagramSocket(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))) {
            for (int i = 0; i < 2000; i++) {
                byte[] junk = new byte[random.nextInt(1500)];
                random.nextBytes(junk);
                if (i % 2 == 0 && junk.length > 32) {
                    // The start of a first packet of QUIC 1, with or without a token.
                    ByteBuffer.wrap(junk)
                            .put((byte) 0xC0)
                            .putInt(1)
                            .put((byte) 8)
                            .putLong(i)
                            .put((byte) 0)
                            .put((byte) (i % 64));
                }
                socket.send(new DatagramPacket(junk, junk.length, web.localAddress()));
                if (i % 50 == 0) {
                    String text = new String(junk, ISO_8859_1);
                    exchange((i % 100 == 0 ? "x" : "GET /?token=") + text + "x\r\n\r\n");
                    vandals.forEach(vandal -> vandal.write(Arrays.copyOf(junk, Math.min(junk.length, 1200))));
                    step();
                }
            }
        }

        walk(overTcp);
        walk(overQuic);
        assertThat(server.connections()).hasSize(3);
        assertThat(logged().subList(linesBefore, logged().size())).isEmpty();
    }

    private void openCell() throws Exception {
        UdpTransport udp = UdpTransport.listen("127.0.0.1", 0);
        server = closeLater(Server.builder(CombinedTransport.of(udp, web))
                .maxClients(4)
                .gracePeriod(Duration.ofSeconds(60))
                .build());
        CellHandler handler = new CellHandler() {
            @Override
            public void onJoin(Cell cell, Connection member) {
                member.setAvatar(rules.spawn(cell.simulation(), SpawnPoint.ofFixed(0, 0, 0)));
            }
        };
        server.newCell("arena").game(game).handler(handler).open();
        overUdp = join(UdpTransport.connect("127.0.0.1", udp.localAddress().getPort()));
    }

    private Client join(Transport transport) throws Exception {
        Client client = closeLater(Client.builder(transport).game(game).build());
        clients.add(client);
        playUntil(() -> client.avatar() != Simulation.NO_ENTITY);
        return client;
    }

    private void walk(Client client) throws Exception {
        long avatar = client.avatar();
        client.controls().set(Input.FORWARD, 1);
        playUntil(() -> overUdp.simulation().exists(avatar) && overUdp.view().getDouble(avatar, Movement.X) > 32);
    }

    private void playUntil(BooleanSupplier condition) throws Exception {
        await(() -> {
            step();
            return condition.getAsBoolean();
        });
    }

    private void step() {
        nowNs += 4_000_000;
        server.poll(nowNs);
        for (Client client : clients) {
            client.poll(nowNs);
            assertThat(client.whyDisconnected()).isEmpty();
        }
    }
}
