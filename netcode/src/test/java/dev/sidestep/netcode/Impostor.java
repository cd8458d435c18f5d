package dev.sidestep.netcode;

import dev.sidestep.netcode.internal.session.Session;
import dev.sidestep.netcode.internal.session.endpoint.ClientEndpoint;
import dev.sidestep.netcode.internal.session.endpoint.ClientSettings;
import dev.sidestep.netcode.internal.session.endpoint.ServerEndpoint;
import dev.sidestep.netcode.internal.session.endpoint.ServerSettings;
import dev.sidestep.netcode.internal.transport.MemoryTransport;
import dev.sidestep.netcode.status.DisconnectReason;
import dev.sidestep.netcode.transport.Transport;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.zip.CRC32C;

/** The far end of a fuzzed server's or client's link, which says whatever it is given. */
interface Impostor {
    void say(byte[] packet, long nowNs);

    /** What has come since the last call. */
    List<byte[]> listen(long nowNs);

    /** Deals in whole datagrams. It mends the checksums of handshake packets, as anyone can. */
    record Stranger(MemoryTransport end, SocketAddress victim) implements Impostor {
        private static final int FIRST_SEALED_TYPE = 16;

        @Override
        public void say(byte[] packet, long nowNs) {
            ByteBuffer datagram = ByteBuffer.wrap(packet.clone());
            int checked = packet.length - Integer.BYTES;
            if (checked > 0 && packet[0] < FIRST_SEALED_TYPE) {
                CRC32C checksum = new CRC32C();
                checksum.update(packet, 0, checked);
                datagram.putInt(checked, (int) checksum.getValue());
            }
            end.send(victim, datagram, nowNs);
        }

        @Override
        public List<byte[]> listen(long nowNs) {
            List<byte[]> packets = new ArrayList<>();
            ByteBuffer buffer = ByteBuffer.allocate(Transport.MAX_PACKET_BYTES);
            while (end.receive(buffer.clear(), nowNs) != null) {
                packets.add(Arrays.copyOf(buffer.array(), buffer.position()));
            }
            return packets;
        }
    }

    /** Makes a true handshake, and then deals in payloads, which it seals and opens. */
    final class Insider implements Impostor, ClientEndpoint.Listener, ServerEndpoint.Listener {

        private final LongConsumer poll;
        private List<byte[]> heard = new ArrayList<>();
        private Session session;

        /** Returns once the handshake is done, with the time still at 0. */
        Insider(MemoryTransport end, boolean keyed, LongConsumer pollVictim) {
            if (end.serverPeer().isEmpty()) {
                ServerSettings open = ServerSettings.DEFAULTS;
                poll = new ServerEndpoint(end, keyed ? open.withKey(SecretsTarget.KEY) : open, this)::receive;
            } else {
                ClientSettings open = ClientSettings.DEFAULTS;
                ClientEndpoint client =
                        new ClientEndpoint(end, keyed ? open.withToken(SecretsTarget.token(1)) : open, this);
                poll = nowNs -> {
                    client.receive(nowNs);
                    client.maintain(nowNs);
                };
            }
            for (int i = 0; i < 4; i++) {
                poll.accept(0);
                pollVictim.accept(0);
            }
        }

        @Override
        public void say(byte[] packet, long nowNs) {
            session.send(packet, Math.min(packet.length, Session.MAX_PAYLOAD_BYTES), nowNs);
        }

        @Override
        public List<byte[]> listen(long nowNs) {
            poll.accept(nowNs);
            List<byte[]> payloads = heard;
            heard = new ArrayList<>();
            return payloads;
        }

        @Override
        public void opened(Session opened) {
            session = opened;
        }

        @Override
        public void received(Session from, byte[] packet, int offset, int lengthBytes, long nowNs) {
            heard.add(Arrays.copyOfRange(packet, offset, offset + lengthBytes));
        }

        @Override
        public void resumed(Session resumed) {}

        @Override
        public void closed(Session closed, DisconnectReason reason) {}

        @Override
        public void closed(DisconnectReason reason, String detail) {}
    }
}
