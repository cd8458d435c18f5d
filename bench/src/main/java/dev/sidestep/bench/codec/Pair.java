package dev.sidestep.bench.codec;

import dev.sidestep.ecs.Controls;
import dev.sidestep.ecs.Game;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.ecs.internal.Internals;
import dev.sidestep.netcode.internal.client.Change;
import dev.sidestep.netcode.internal.client.ClientWorld;
import dev.sidestep.netcode.internal.client.Misprediction;
import dev.sidestep.netcode.internal.client.WorldListener;
import dev.sidestep.netcode.internal.client.WorldOptions;
import dev.sidestep.netcode.internal.link.Control;
import dev.sidestep.netcode.internal.link.Link;
import dev.sidestep.netcode.internal.link.Message;
import dev.sidestep.netcode.internal.link.MessageLimits;
import dev.sidestep.netcode.internal.link.PacketScratch;
import dev.sidestep.netcode.internal.link.Tally;
import dev.sidestep.netcode.internal.link.Verdict;
import dev.sidestep.netcode.internal.server.Viewer;
import dev.sidestep.netcode.internal.snapshot.Cadence;
import dev.sidestep.netcode.internal.wire.BitReader;
import dev.sidestep.netcode.internal.wire.PacketBuffer;
import java.util.Arrays;
import java.util.List;
import net.openhft.chronicle.bytes.Bytes;

/**
 * A server's view of one client and that client's world, joined by their links alone. A snapshot is decoded as it is sent,
 * and its acknowledgement takes as long as a round trip of 100 ms makes it.
 */
final class Pair implements WorldListener {
    private static final int ACK_DELAY_FRAMES = 3;
    private static final WorldOptions OPTIONS = new WorldOptions(250_000_000, 192L << 16, false);

    final Viewer viewer;
    final Simulation simulation;
    final Controls controls;
    final ClientWorld world;

    private final Link serverLink;
    private final Link clientLink;
    private final PacketBuffer[] acks = new PacketBuffer[ACK_DELAY_FRAMES + 1];
    private int newestAck;

    Pair(Game game, Cadence cadence, long avatar, PacketScratch scratch, Tally clientTally) {
        Arrays.setAll(acks, unused -> new PacketBuffer(128));
        Tally serverTally = new Tally(null);
        clientLink = new Link(
                this::delayAck,
                new ClientSide(),
                MessageLimits.TO_SERVER,
                MessageLimits.TO_CLIENT,
                scratch,
                clientTally);
        serverLink = new Link(
                clientLink::receive,
                new ServerSide(),
                MessageLimits.TO_CLIENT,
                MessageLimits.TO_SERVER,
                scratch,
                serverTally);
        Viewer.Choices choices = new Viewer.Choices();
        choices.avatar = avatar;
        choices.bytesPerSecond = Integer.MAX_VALUE;
        viewer = new Viewer(serverLink, serverTally, 0, choices, null, Internals.of(game));
        simulation = Simulation.create(game);
        controls = new Controls(game);
        Control.Enter cell = new Control.Enter("", cadence.tickRateHz(), cadence.ticksPerFrame(), 0, 0, -1, List.of());
        world = new ClientWorld(
                Internals.of(simulation), Internals.of(controls), cell, 0, OPTIONS, clientLink, this, clientTally, 0);
    }

    /** Acknowledges the last snapshot, and lets the server have the acknowledgement that is due. */
    void acknowledge(long nowNs) {
        clientLink.flush(nowNs);
        Bytes<?> due = acks[(newestAck + 1) % acks.length].bytes();
        if (due.readRemaining() > 0) {
            serverLink.receive(due, nowNs);
        }
    }

    private void delayAck(Bytes<?> payload, long unusedNowNs) {
        newestAck = (newestAck + 1) % acks.length;
        acks[newestAck].clear().write(payload);
    }

    @Override
    public void entityChanged(Change change, long entity) {}

    @Override
    public void avatarChanged(long entity) {}

    @Override
    public void beforeTick() {}

    @Override
    public void afterTick() {}

    @Override
    public void corrected(Misprediction misprediction) {}

    private final class ClientSide implements Link.Owner {
        @Override
        public Verdict gamePacket(BitReader in, long nowNs) {
            in.read(Control.VISIT_BITS);
            return world.receiveSnapshot(in, nowNs);
        }

        @Override
        public void gamePacketAcknowledged(long tick) {}

        @Override
        public void message(Message message) {}
    }

    private final class ServerSide implements Link.Owner {
        @Override
        public Verdict gamePacket(BitReader in, long nowNs) {
            return Verdict.ACCEPTED;
        }

        @Override
        public void gamePacketAcknowledged(long frame) {
            viewer.acknowledge(frame);
        }

        @Override
        public void message(Message message) {}
    }
}
