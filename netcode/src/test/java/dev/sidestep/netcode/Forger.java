package dev.sidestep.netcode;

import static dev.sidestep.netcode.Stepper.roundTrip;

import dev.sidestep.netcode.internal.session.ClientEndpoint;
import dev.sidestep.netcode.internal.session.ClientSettings;
import dev.sidestep.netcode.internal.session.ServerEndpoint;
import dev.sidestep.netcode.internal.session.ServerSettings;
import dev.sidestep.netcode.internal.session.Session;
import dev.sidestep.netcode.internal.transport.MemoryTransport;
import dev.sidestep.netcode.internal.transport.SeededNetwork;
import dev.sidestep.netcode.internal.wire.PacketBuffer;
import dev.sidestep.netcode.status.DisconnectReason;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import net.openhft.chronicle.bytes.Bytes;

/** A bad server: it holds a real session with one client, and passes on what an honest server says, altered at will. */
final class Forger {
    final Client client;
    UnaryOperator<byte[]> alteration = payload -> payload;

    private final Stepper stepper;
    private final ServerEndpoint toClient;
    private final ClientEndpoint toServer;
    private final PacketBuffer buffer = new PacketBuffer(Session.MAX_PAYLOAD_BYTES);
    private Session clientSession;

    Forger(Stepper stepper, Consumer<Client.Builder> options) {
        this.stepper = stepper;
        SeededNetwork network = new SeededNetwork(1);
        MemoryTransport ownEnd = network.listen();
        toClient = new ServerEndpoint(ownEnd, ServerSettings.DEFAULTS, new Upward());
        toServer = new ClientEndpoint(stepper.dial(roundTrip(80)), ClientSettings.DEFAULTS, new Downward());
        Client.Builder builder = Client.builder(network.connect(ownEnd)).game(stepper.game);
        options.accept(builder);
        client = builder.build();
    }

    /** One frame of the client, of 8 ms. */
    void step() {
        stepper.runMillis(8);
        toServer.receive(stepper.nowNs);
        toServer.maintain(stepper.nowNs);
        client.poll(stepper.nowNs);
        toClient.receive(stepper.nowNs);
        toClient.maintain(stepper.nowNs);
    }

    private final class Upward implements ServerEndpoint.Listener {
        @Override
        public void opened(Session session) {
            clientSession = session;
        }

        @Override
        public void received(Session session, Bytes<?> payload, long nowNs) {
            if (toServer.session() != null) {
                toServer.session().send(payload, nowNs);
            }
        }

        @Override
        public void resumed(Session session) {}

        @Override
        public void closed(Session session, DisconnectReason reason) {}
    }

    private final class Downward implements ClientEndpoint.Listener {
        @Override
        public void opened(Session session) {}

        @Override
        public void received(Session session, Bytes<?> payload, long nowNs) {
            byte[] altered = alteration.apply(payload.toByteArray());
            int length = Math.min(altered.length, Session.MAX_PAYLOAD_BYTES);
            System.arraycopy(altered, 0, buffer.array(), 0, length);
            clientSession.send(buffer.readable(0, length), nowNs);
        }

        @Override
        public void closed(DisconnectReason reason, String detail) {}
    }
}
