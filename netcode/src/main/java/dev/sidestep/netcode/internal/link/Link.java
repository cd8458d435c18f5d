package dev.sidestep.netcode.internal.link;

import dev.sidestep.ecs.internal.SequenceBuffer;
import dev.sidestep.netcode.internal.session.Session;
import dev.sidestep.netcode.internal.wire.BitReader;
import dev.sidestep.netcode.internal.wire.BitWriter;
import dev.sidestep.netcode.status.Counter;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import net.openhft.chronicle.bytes.Bytes;

/**
 * One side of a connection above its session: it heads every packet with numbers and acknowledgements, carries
 * messages itself, and lends game packets to its owner. Messages travel in packets of their own at their own pace, so
 * they never take a snapshot's room.
 */
public final class Link {
    public static final int MAX_PACKET_BITS = Session.MAX_PAYLOAD_BYTES * Byte.SIZE;

    /** Where payloads go: a session, or a stand-in. */
    public interface Outlet {
        void send(Bytes<?> payload, long nowNs);
    }

    /** The layer above. */
    public interface Owner {
        Verdict gamePacket(BitReader in, long nowNs);

        /** A game packet that was sent with this tag has arrived. */
        void gamePacketAcknowledged(long tag);

        void message(Message message);
    }

    /** How long an acknowledgement waits for a packet to ride in before it gets its own. */
    private static final long ACK_DELAY_NS = 25_000_000;

    /** Half the window, so that a burst of packets cannot push one out of it unacknowledged. */
    private static final int MAX_UNACKNOWLEDGED = 16;

    /** A transfer that overfills a link loses snapshots too, so its pace falls with loss: to a quarter at 10%. */
    private static final double SLOWDOWN_PER_LOSS = 30;

    private static final int BURST_BYTES = 16 << 10;
    private static final int MAX_WAITING_UNRELIABLE = 64;

    private final Outlet outlet;
    private final Owner owner;
    private final PacketScratch scratch;
    private final Tally tally;
    private final MessageLimits outgoing;
    private final Acks acks = new Acks(this::acknowledged);
    private final ReliableSender reliableOut = new ReliableSender();
    private final ReliableReceiver reliableIn;
    private final Deque<Message> unreliableOut = new ArrayDeque<>();
    private final List<Message> unreliableIn = new ArrayList<>();
    private final Allowance sendAllowance;
    private final Allowance receiveAllowance;
    private boolean isReliableTurn;
    private int deliveredFromPacket;
    private int unacknowledged;
    private long ackOwedSinceNs;

    public Link(
            Outlet outlet,
            Owner owner,
            MessageLimits outgoing,
            MessageLimits incoming,
            PacketScratch scratch,
            Tally tally) {
        this.outlet = outlet;
        this.owner = owner;
        this.outgoing = outgoing;
        this.scratch = scratch;
        this.tally = tally;
        sendAllowance = new Allowance(outgoing.bytesPerSecond(), BURST_BYTES);
        receiveAllowance = new Allowance(2 * incoming.bytesPerSecond(), 4 * BURST_BYTES);
        reliableIn = new ReliableReceiver(incoming.maxMessageBytes(), this::deliver);
    }

    public Acks acks() {
        return acks;
    }

    /** Starts a game packet in a writer, on any thread. Write its body there, and send it before any other packet. */
    public BitWriter beginGamePacket(BitWriter out) {
        return begin(out, PacketKind.GAME);
    }

    /**
     * Sends the game packet that was begun.
     *
     * @param tag what the owner is told when the packet is acknowledged, or {@link Acks#UNKNOWN} for nothing
     */
    public void sendGamePacket(BitWriter packet, long tag, long nowNs) {
        send(packet, PacketKind.GAME, tag, nowNs);
    }

    /** Forgets the game packets in flight, whose tags mean nothing in another cell. */
    public void forgetGamePackets() {
        acks.forgetTags();
    }

    public void queue(Message message, boolean reliable) {
        if (reliable || message.body.length > MessageLimits.MAX_UNRELIABLE_BYTES) {
            if (!isBackedUp()) {
                reliableOut.add(message);
            }
            return;
        }
        if (unreliableOut.size() == MAX_WAITING_UNRELIABLE) {
            unreliableOut.removeFirst();
            tally.increment(Counter.DROPPED_MESSAGES);
        }
        unreliableOut.addLast(message);
    }

    /** Whether reliable messages have queued up past their limit. The owner then ends the connection. */
    public boolean isBackedUp() {
        return reliableOut.queuedBytes() > outgoing.maxQueuedBytes();
    }

    /** Whether the other side announced a message over the limit. The owner then ends the connection. */
    public boolean isBroken() {
        return reliableIn.isBroken();
    }

    /** Makes sure that the packet being received is acknowledged soon, even if there is nothing else to send. */
    public void oweAck(long nowNs) {
        if (unacknowledged++ == 0) {
            ackOwedSinceNs = nowNs;
        }
    }

    public void receive(Bytes<?> payload, long nowNs) {
        BitReader in = scratch.reader.wrap(payload);
        boolean isGamePacket = in.readFlag();
        acks.readHeader(in);
        Verdict verdict;
        if (in.failed()) {
            verdict = Verdict.MALFORMED;
        } else {
            verdict = isGamePacket ? owner.gamePacket(in, nowNs) : readMessages(in, nowNs);
        }
        if (verdict == Verdict.MALFORMED) {
            tally.increment(Counter.REJECTED_PACKETS);
            return;
        }
        acks.applyAcks(nowNs);
        if (verdict == Verdict.ACCEPTED) {
            acks.markReceived(nowNs);
        }
        if (unacknowledged >= MAX_UNACKNOWLEDGED) {
            sendMessages(ReliableSender.NO_SEGMENT, nowNs);
        }
    }

    /** Whether no {@link #flush} is needed until something is queued or an acknowledgement is owed. */
    public boolean isIdle() {
        return unacknowledged == 0 && reliableOut.isIdle() && unreliableOut.isEmpty();
    }

    public boolean owesAck() {
        return unacknowledged > 0;
    }

    /** Sends the messages and acknowledgements that are due. */
    public void flush(long nowNs) {
        while ((!reliableOut.isIdle() || !unreliableOut.isEmpty()) && sendAllowance.isAvailable(nowNs)) {
            // The two kinds take turns, so that neither a large transfer nor a steady chatter holds up the other.
            long segment = unreliableOut.isEmpty() || isReliableTurn
                    ? reliableOut.takeDue(acks.resendAfterNs(), nowNs)
                    : ReliableSender.NO_SEGMENT;
            if (segment == ReliableSender.NO_SEGMENT && unreliableOut.isEmpty()) {
                break;
            }
            isReliableTurn = segment == ReliableSender.NO_SEGMENT;
            sendMessages(segment, nowNs);
            double slowdown = 1 + SLOWDOWN_PER_LOSS * acks.outgoingLoss();
            sendAllowance.spend((int) (slowdown * scratch.writer.sizeBits() / Byte.SIZE));
        }
        if (unacknowledged > 0 && nowNs - ackOwedSinceNs >= ACK_DELAY_NS) {
            sendMessages(ReliableSender.NO_SEGMENT, nowNs);
        }
    }

    private void sendMessages(long segment, long nowNs) {
        BitWriter out = begin(scratch.writer, PacketKind.MESSAGES);
        out.writeFlag(segment != ReliableSender.NO_SEGMENT);
        if (segment != ReliableSender.NO_SEGMENT) {
            out.write(segment, Acks.NUMBER_BITS);
            out.writeBytes(reliableOut.bytesOf(segment));
        }
        while (!unreliableOut.isEmpty() && fits(unreliableOut.getFirst(), out)) {
            Message message = unreliableOut.removeFirst();
            out.writeFlag(true);
            out.write(message.type, Byte.SIZE);
            out.write(message.visit, Byte.SIZE);
            out.writeBytes(message.body);
        }
        out.writeFlag(false);
        send(out, PacketKind.MESSAGES, segment == ReliableSender.NO_SEGMENT ? Acks.UNKNOWN : segment, nowNs);
    }

    private static boolean fits(Message message, BitWriter out) {
        int framingBytes = Message.LABEL_BYTES + 3;
        return out.sizeBits() + (message.body.length + framingBytes) * Byte.SIZE <= MAX_PACKET_BITS;
    }

    private Verdict readMessages(BitReader in, long nowNs) {
        boolean hasSegment = in.readFlag();
        long segment = hasSegment
                ? SequenceBuffer.nearest(reliableIn.nextSegment(), in.read(Acks.NUMBER_BITS), Acks.NUMBER_BITS)
                : ReliableSender.NO_SEGMENT;
        byte[] segmentBytes = hasSegment ? in.readBytes() : null;
        unreliableIn.clear();
        while (in.readFlag()) {
            unreliableIn.add(new Message(in.readInt(Byte.SIZE), in.readInt(Byte.SIZE), in.readBytes()));
        }
        if (!in.isAtEnd() || !reliableIn.isInWindow(segment)) {
            return Verdict.MALFORMED;
        }
        if (segmentBytes == null && unreliableIn.isEmpty()) {
            return Verdict.ACCEPTED;
        }
        if (!receiveAllowance.isAvailable(nowNs)) {
            tally.increment(Counter.THROTTLED_PACKETS);
            return Verdict.IGNORED;
        }
        deliveredFromPacket = 0;
        if (segmentBytes != null) {
            oweAck(nowNs);
            reliableIn.accept(segment, segmentBytes);
        }
        for (int i = 0; i < unreliableIn.size(); i++) {
            deliver(unreliableIn.get(i));
        }
        unreliableIn.clear();
        receiveAllowance.spend(Math.max(in.sizeBits() / Byte.SIZE, deliveredFromPacket * MessageLimits.MIN_COST_BYTES));
        return Verdict.ACCEPTED;
    }

    private void deliver(Message message) {
        deliveredFromPacket++;
        owner.message(message);
    }

    private void acknowledged(PacketKind kind, long tag) {
        if (kind == PacketKind.MESSAGES) {
            reliableOut.acknowledge(tag);
        } else {
            owner.gamePacketAcknowledged(tag);
        }
    }

    private BitWriter begin(BitWriter out, PacketKind kind) {
        out.clear().writeFlag(kind == PacketKind.GAME);
        acks.writeHeader(out);
        return out;
    }

    private void send(BitWriter packet, PacketKind kind, long tag, long nowNs) {
        Bytes<?> payload = scratch.payload.clear();
        packet.drainTo(payload);
        acks.markSent(kind, tag, nowNs);
        unacknowledged = 0;
        outlet.send(payload, nowNs);
    }
}
