package dev.sidestep.netcode;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.artemis.Aspect;
import dev.sidestep.ecs.EventType;
import dev.sidestep.ecs.Field;
import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.Game;
import dev.sidestep.ecs.Phase;
import dev.sidestep.ecs.Rows;
import dev.sidestep.ecs.SimComponent;
import dev.sidestep.ecs.SimSystem;
import dev.sidestep.netcode.internal.session.Session;
import dev.sidestep.netcode.internal.session.endpoint.ClientEndpoint;
import dev.sidestep.netcode.internal.session.endpoint.ClientSettings;
import dev.sidestep.netcode.internal.transport.MemoryTransport;
import dev.sidestep.netcode.internal.transport.SeededNetwork;
import dev.sidestep.netcode.status.DisconnectReason;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Plays the conversation in docs/protocol.md against a real server, with bit codes written anew from that page. */
public class ConversationPageTest implements ClientEndpoint.Listener {
    private static final Pattern PAYLOAD = Pattern.compile("\\[(server|client) at (\\d+) ms]\\n((?:  .*\\n)+)");
    private static final EventType OFF = EventType.of("off");

    public static final class Dot extends SimComponent {
        static final Field PUSH = Field.axis("push", -1, 1);
        static final Field X = Field.fixed("x").precision(0.125);
    }

    static final class PushSystem extends SimSystem {
        PushSystem() {
            super(Aspect.all(Dot.class));
        }

        @Override
        protected void process(Rows rows) {
            for (int i = 0; i < rows.size(); i++) {
                int row = rows.get(i);
                set(Dot.X, row, get(Dot.X, row) + get(Dot.PUSH, row) * Fixed.ONE);
                if (get(Dot.X, row) == Fixed.ONE) {
                    emit(OFF, row);
                }
            }
        }
    }

    private final List<String> received = new ArrayList<>();

    @Test
    void theServerSaysWhatThePageSays() throws IOException {
        SeededNetwork network = new SeededNetwork(1);
        MemoryTransport serverEnd = network.listen();
        Server server = Server.builder(serverEnd).build();
        openCell(server);
        ClientEndpoint client = new ClientEndpoint(network.connect(serverEnd), ClientSettings.DEFAULTS, this);
        for (int i = 0; i < 4; i++) {
            client.receive(0);
            server.poll(0);
        }

        List<String> expected = new ArrayList<>();
        Matcher payloads = PAYLOAD.matcher(Files.readString(Path.of("..", "docs", "protocol.md")));
        while (payloads.find()) {
            long nowNs = Long.parseLong(payloads.group(2)) * 1_000_000;
            byte[] payload = assemble(payloads.group(3));
            if (payloads.group(1).equals("client")) {
                client.session().send(payload, payload.length, nowNs);
            } else {
                expected.add(HexFormat.of().formatHex(payload));
            }
            server.poll(nowNs);
            client.receive(nowNs);
        }
        assertThat(received).hasSize(3).isEqualTo(expected);
    }

    private static void openCell(Server server) {
        Game game = Game.builder()
                .tickRateHz(20)
                .components(Dot.class)
                .events(OFF)
                .system(Phase.MOTION, PushSystem::new)
                .build();
        CellHandler handler = new CellHandler() {
            @Override
            public void onJoin(Cell cell, Connection member) {
                member.setAvatar(cell.simulation().spawn(Dot.class));
            }
        };
        Cell cell = server.newCell("a")
                .game(game)
                .snapshotRateHz(20)
                .handler(handler)
                .open();
        cell.simulation().set(cell.simulation().spawn(Dot.class), Dot.PUSH, 1);
    }

    private static byte[] assemble(String fields) {
        StringBuilder bits = new StringBuilder();
        fields.replaceAll("#.*", "")
                .lines()
                .flatMap(line -> Pattern.compile(" +").splitAsStream(line.strip()))
                .forEach(field -> bits.append(
                        encode(field.substring(0, field.indexOf(':')), field.substring(field.indexOf(':') + 1))));
        byte[] bytes = new byte[(bits.length() + 7) / 8];
        for (int i = 0; i < bits.length(); i++) {
            bytes[i / 8] |= (byte) ((bits.charAt(i) - '0') << (i % 8));
        }
        return bytes;
    }

    private static String encode(String code, String text) {
        if (code.equals("text")) {
            StringBuilder bits = new StringBuilder(encode("g4", String.valueOf(text.length())));
            for (byte each : text.replace('_', ' ').getBytes(UTF_8)) {
                bits.append(low(BigInteger.valueOf(each), 8));
            }
            return bits.toString();
        }
        BigInteger value = text.startsWith("0x") ? new BigInteger(text.substring(2), 16) : new BigInteger(text);
        if (code.equals("z")) {
            BigInteger zigzag = value.signum() < 0 ? value.shiftLeft(1).not() : value.shiftLeft(1);
            int tail = zigzag.bitLength() - 1;
            return value.signum() == 0 ? "0" : "1" + low(BigInteger.valueOf(tail), 5) + low(zigzag, tail);
        }
        int size = Integer.parseInt(code.substring(1));
        if (code.startsWith("u")) {
            return low(value, size);
        }
        BigInteger shifted = value.add(BigInteger.ONE.shiftLeft(size));
        return "0".repeat(shifted.bitLength() - 1 - size) + "1" + low(shifted, shifted.bitLength() - 1);
    }

    private static String low(BigInteger value, int count) {
        StringBuilder bits = new StringBuilder();
        for (int i = 0; i < count; i++) {
            bits.append(value.testBit(i) ? '1' : '0');
        }
        return bits.toString();
    }

    @Override
    public void opened(Session session) {}

    @Override
    public void received(Session session, byte[] packet, int offset, int lengthBytes, long nowNs) {
        received.add(HexFormat.of().formatHex(Arrays.copyOfRange(packet, offset, offset + lengthBytes)));
    }

    @Override
    public void closed(DisconnectReason reason, String detail) {
        throw new AssertionError(reason + " " + detail);
    }
}
