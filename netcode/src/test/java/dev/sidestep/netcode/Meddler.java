package dev.sidestep.netcode;

import dev.sidestep.ecs.Simulation;
import dev.sidestep.ecs.internal.FieldSpec;
import dev.sidestep.ecs.internal.Internals;
import dev.sidestep.ecs.internal.Schema;
import dev.sidestep.netcode.internal.link.Acks;
import dev.sidestep.netcode.internal.link.Control;
import dev.sidestep.netcode.internal.session.ClientEndpoint;
import dev.sidestep.netcode.internal.session.ClientSettings;
import dev.sidestep.netcode.internal.session.ServerEndpoint;
import dev.sidestep.netcode.internal.session.ServerSettings;
import dev.sidestep.netcode.internal.session.Session;
import dev.sidestep.netcode.internal.snapshot.InputCodec;
import dev.sidestep.netcode.internal.transport.MemoryTransport;
import dev.sidestep.netcode.internal.transport.SeededNetwork;
import dev.sidestep.netcode.internal.wire.BitReader;
import dev.sidestep.netcode.internal.wire.BitWriter;
import dev.sidestep.netcode.internal.wire.PacketBuffer;
import dev.sidestep.netcode.status.DisconnectReason;
import dev.sidestep.netcode.transport.Transport;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;
import java.util.function.UnaryOperator;
import net.openhft.chronicle.bytes.Bytes;

/** Sits between a real client and the server with the keys to both, so that a test can read and rewrite payloads. */
final class Meddler {
    final Player player;
    UnaryOperator<byte[]> upward = payload -> payload;
    UnaryOperator<byte[]> downward = payload -> payload;
    DisconnectReason disconnectedFor;

    private final Stepper stepper;
    private final ClientEndpoint towardServer;
    private final ServerEndpoint towardClient;
    private Session clientSession;

    Meddler(Stepper stepper, Consumer<Client.Builder> options) {
        this.stepper = stepper;
        SeededNetwork network = new SeededNetwork(1);
        MemoryTransport end = network.listen();
        player = stepper.connect(Stepper.roundTrip(40), unused -> {});
        towardServer = new ClientEndpoint(player.link, ClientSettings.DEFAULTS, new FromServer());
        towardClient = new ServerEndpoint(end, ServerSettings.DEFAULTS, new FromClient());
        Client.Builder builder = Client.builder(network.connect(end)).game(stepper.game);
        options.accept(builder);
        if (builder.listener == null) {
            builder.listener(player);
        }
        player.client = builder.build();
        player.afterFrame = this::relay;
    }

    /** Runs until the client has its entity. */
    static Meddler joined(Stepper stepper, Consumer<Client.Builder> options) {
        Meddler meddler = new Meddler(stepper, options);
        stepper.runUntil(() -> meddler.player.avatar() != Simulation.NO_ENTITY);
        return meddler;
    }

    Connection connection() {
        return stepper.server.connections().stream()
                .filter(each -> each.clientId() == towardServer.session().clientId())
                .findFirst()
                .orElseThrow();
    }

    void send(byte[] payload) {
        forward(payload, towardServer.session());
    }

    /** Keeps each input packet's header, but replaces its commands by one with these values, whatever their range. */
    void forgeInput(ToIntFunction<FieldSpec> valueOf, int viewDelaySteps) {
        Schema schema = Internals.of(stepper.game);
        upward = payload -> {
            BitReader in = new BitReader().wrap(payload);
            if (!in.readFlag()) {
                return payload;
            }
            BitWriter out = new BitWriter();
            out.writeFlag(true);
            out.write(in.read(2 * Acks.NUMBER_BITS), 2 * Acks.NUMBER_BITS);
            boolean hasAckBits = in.readFlag();
            out.writeFlag(hasAckBits);
            int restBits = (hasAckBits ? Integer.SIZE : 0) + Control.VISIT_BITS + InputCodec.TICK_BITS;
            out.write(in.read(restBits), restBits);
            out.write(0, InputCodec.COUNT_BITS);
            for (int i = 0; i < schema.inputCount(); i++) {
                FieldSpec field = schema.inputField(i);
                out.writeSized(BitWriter.zigzag(valueOf.applyAsInt(field) >> field.droppedBits()));
            }
            out.writeSized(BitWriter.zigzag(viewDelaySteps));
            return bytesOf(out);
        };
    }

    static byte[] bytesOf(BitWriter out) {
        Bytes<?> bytes = new PacketBuffer(Transport.MAX_PACKET_BYTES).clear();
        out.drainTo(bytes);
        return bytes.toByteArray();
    }

    private void relay() {
        towardClient.receive(stepper.nowNs);
        towardClient.maintain(stepper.nowNs);
        towardServer.receive(stepper.nowNs);
        towardServer.maintain(stepper.nowNs);
    }

    private void forward(byte[] payload, Session to) {
        if (to != null) {
            to.send(new PacketBuffer(Transport.MAX_PACKET_BYTES).clear().write(payload), stepper.nowNs);
        }
    }

    private final class FromServer implements ClientEndpoint.Listener {
        @Override
        public void opened(Session session) {}

        @Override
        public void received(Session session, Bytes<?> payload, long nowNs) {
            byte[] altered = downward.apply(payload.toByteArray());
            forward(Arrays.copyOf(altered, Math.min(altered.length, Session.MAX_PAYLOAD_BYTES)), clientSession);
        }

        @Override
        public void closed(DisconnectReason reason, String detail) {
            disconnectedFor = reason;
        }
    }

    private final class FromClient implements ServerEndpoint.Listener {
        @Override
        public void opened(Session session) {
            clientSession = session;
        }

        @Override
        public void received(Session session, Bytes<?> payload, long nowNs) {
            send(upward.apply(payload.toByteArray()));
        }

        @Override
        public void resumed(Session session) {}

        @Override
        public void closed(Session session, DisconnectReason reason) {}
    }
}
