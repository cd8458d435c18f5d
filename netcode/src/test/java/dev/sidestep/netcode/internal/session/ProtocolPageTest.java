package dev.sidestep.netcode.internal.session;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sidestep.netcode.internal.crypto.TokenClaims;
import dev.sidestep.netcode.internal.session.endpoint.ClientEndpoint;
import dev.sidestep.netcode.internal.session.endpoint.ClientSettings;
import dev.sidestep.netcode.internal.session.endpoint.ServerEndpoint;
import dev.sidestep.netcode.internal.session.endpoint.ServerSettings;
import dev.sidestep.netcode.internal.session.packet.CloseReason;
import dev.sidestep.netcode.internal.session.packet.PacketFormat;
import dev.sidestep.netcode.internal.transport.MemoryTransport;
import dev.sidestep.netcode.internal.transport.SeededNetwork;
import dev.sidestep.netcode.security.ConnectToken;
import dev.sidestep.netcode.security.ServerKey;
import dev.sidestep.netcode.status.DisconnectReason;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Holds the examples of the connection layer in docs/protocol.md to the bytes that real endpoints send. */
class ProtocolPageTest {
    private static final byte[] SERVER_KEY = filled(32, 0x44);

    private final SeededNetwork network = new SeededNetwork(1);
    private final MemoryTransport serverLink = network.listen();
    private final Tap fromServer = new Tap(serverLink);
    private final Tap fromClient = new Tap(network.connect(serverLink));
    private final Rig listeners = new Rig();

    @Test
    void aConversationWithoutAToken() throws IOException {
        ClientEndpoint client = connect(ServerSettings.DEFAULTS, ClientSettings.DEFAULTS);
        Rig.send(client.session(), "ping", 0);
        Rig.send(listeners.sessions.get(0), "pong", 0);
        listeners.sessions.get(0).close(DisconnectReason.KICKED, "bye", 0);

        assertOnPage(Map.of(
                "hello", fromClient.first(PacketFormat.HELLO),
                "challenge", fromServer.first(PacketFormat.CHALLENGE),
                "request", fromClient.first(PacketFormat.REQUEST),
                "accept", fromServer.first(PacketFormat.ACCEPT),
                "client-keep-alive", fromClient.first(PacketFormat.KEEP_ALIVE),
                "server-keep-alive", fromServer.first(PacketFormat.KEEP_ALIVE),
                "client-data", fromClient.first(PacketFormat.DATA),
                "server-data", fromServer.first(PacketFormat.DATA),
                "server-close", fromServer.first(PacketFormat.CLOSE)));
    }

    @Test
    void aConversationWithAToken() throws IOException {
        byte[] token = TokenClaims.mint(SERVER_KEY, filled(16, 0x33), 42, 2_000_000_000_000L, "red".getBytes(UTF_8));
        connect(
                ServerSettings.DEFAULTS
                        .withKey(ServerKey.fromBytes(SERVER_KEY))
                        .withWallClock(InstantSource.fixed(Instant.EPOCH)),
                ClientSettings.DEFAULTS.withToken(ConnectToken.fromBytes(token)));

        assertOnPage(Map.of(
                "token",
                token,
                "token-request",
                fromClient.first(PacketFormat.REQUEST),
                "token-accept",
                fromServer.first(PacketFormat.ACCEPT)));
    }

    @Test
    void aRefusal() throws IOException {
        connect(ServerSettings.DEFAULTS.withKey(ServerKey.fromBytes(SERVER_KEY)), ClientSettings.DEFAULTS);
        assertOnPage(Map.of("refusal", fromServer.first(PacketFormat.REFUSAL)));
    }

    @Test
    void everyReasonHasItsCode() throws IOException {
        for (DisconnectReason reason : DisconnectReason.values()) {
            assertThat(page()).contains("| " + new CloseReason(reason, "").encode(1)[0] + " | `" + reason + "` |");
        }
    }

    private ClientEndpoint connect(ServerSettings serverSettings, ClientSettings clientSettings) {
        fromClient.entropy = into -> Arrays.fill(into, (byte) 0x11);
        fromServer.entropy = into -> Arrays.fill(into, (byte) 0x22);
        ServerEndpoint server = new ServerEndpoint(fromServer, serverSettings, listeners);
        ClientEndpoint client = new ClientEndpoint(fromClient, clientSettings, listeners.add(clientSettings));
        for (int roundTrip = 0; roundTrip < 3; roundTrip++) {
            client.receive(0);
            server.receive(0);
        }
        return client;
    }

    private static void assertOnPage(Map<String, byte[]> examples) throws IOException {
        String page = page().replaceAll("\\s", "");
        List<String> missing = examples.entrySet().stream()
                .map(example -> "[" + example.getKey() + "]" + HexFormat.of().formatHex(example.getValue()))
                .filter(text -> !page.contains(text + "[") && !page.contains(text + "```"))
                .toList();
        assertThat(missing).as("real packets that are not on the page").isEmpty();
    }

    private static String page() throws IOException {
        return Files.readString(Path.of("..", "docs", "protocol.md"));
    }

    private static byte[] filled(int length, int value) {
        byte[] bytes = new byte[length];
        Arrays.fill(bytes, (byte) value);
        return bytes;
    }
}
