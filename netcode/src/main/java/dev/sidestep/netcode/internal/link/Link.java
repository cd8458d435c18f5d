package dev.sidestep.netcode.internal.link;

import dev.sidestep.netcode.internal.link.SentPackets.Content;
import dev.sidestep.netcode.internal.message.Message;
import dev.sidestep.netcode.internal.message.MessageLimits;
import dev.sidestep.netcode.internal.prefetch.WorkingSet;
import dev.sidestep.netcode.internal.session.Session;
import dev.sidestep.netcode.internal.session.packet.CloseReason;
import dev.sidestep.netcode.internal.support.Counters;
import dev.sidestep.netcode.internal.support.TokenBucket;
import dev.sidestep.netcode.internal.wire.BitReader;
import dev.sidestep.netcode.internal.wire.BitWriter;
import dev.sidestep.netcode.status.Counter;
import dev.sidestep.netcode.status.DisconnectReason;
import org.jspecify.annotations.Nullable;

/**
 * One side of a connection above its session. It numbers and acknowledges packets, learns what the path carries, and shares
 * that between messages, which it carries itself, and game payloads: the snapshots or the input of its owner.
 *
 * <p>The owner passes each packet to {@link #receive}. If that gives a game payload, it reads it and calls {@link #settle}.
 * Then it takes the messages that are whole from {@link #pollMessage}.
 */
public final class Link {
    /** Where packets go: a session, or a stand-in. */
    public interface Outlet {
        void send(byte[] payload, int lengthBytes, long nowNs);
    }

    public static final int MAX_PAYLOAD_BITS = Session.MAX_PAYLOAD_BYTES * Byte.SIZE;

    private static final int KIND_BITS = 2;
    private static final int MESSAGES = 0;
    private static final int GAME = 1;
    private static final int FRAGMENT = 2;
    private static final int PROBE = 3;

    public static final int MAX_HEADER_BITS = KIND_BITS + 2 * ReceivedPackets.NUMBER_BITS + 1 + ReceivedPackets.WINDOW;

    /** A larger game payload is sent in fragments. */
    public static final int MAX_GAME_BITS = MAX_PAYLOAD_BITS - MAX_HEADER_BITS;

    /** How much a link sends at once as it closes. The largest message that a client may send fits in it. */
    private static final int CLOSING_FLUSH_BYTES = 72 << 10;

    private static final int MAX_CLOSING_COPIES = 5;

    /** How long an acknowledgement waits for a packet to ride in before it gets its own. */
    private static final long ACK_DELAY_NS = 25_000_000;

    /** Half the window, so that a burst of packets cannot push one out of it unacknowledged. */
    private static final int MAX_UNACKNOWLEDGED = ReceivedPackets.WINDOW / 2;

    private static final int MESSAGE_BURST_BYTES = 16 << 10;

    /** The part of the path that game payloads may take while messages wait for it too. */
    private static final double CONTENDED_GAME_SHARE = 0.35;

    private final Outlet outlet;
    private final PacketScratch scratch;
    private final Counters counters;
    private final RoundTrip roundTrip = new RoundTrip();
    private final CongestionWindow congestion;
    private final BlackHoleDetector blackHole = new BlackHoleDetector();
    private final ReceivedPackets received = new ReceivedPackets();
    private final SentPackets sent;
    private final LinkQuality quality;
    private final MessageSender outbox;
    private final MessageReceiver inbox;
    private final TokenBucket messagePace;
    private final @Nullable Fragments fragments;
    private boolean areMessagesBlocked;
    private boolean isBlackHoled;
    private int acksOwed;
    private long ackOwedSinceNs;

    // The header of the packet that is being received.
    private long number;
    private long numberToAcknowledge;
    private int ack;
    private int ackBits;

    // The acknowledgement of the last sound packet, and when it first came.
    private int heldAck = -1;
    private int heldAckBits;
    private long heldAckNs;
    private boolean isHeldAckApplied = true;

    private Link(Outlet outlet, boolean isServer, PacketScratch scratch, Counters counters) {
        this.outlet = outlet;
        this.scratch = scratch;
        this.counters = counters;
        MessageLimits outgoing = isServer ? MessageLimits.TO_CLIENT : MessageLimits.TO_SERVER;
        outbox = new MessageSender(outgoing, counters);
        inbox = new MessageReceiver(isServer ? MessageLimits.TO_SERVER : MessageLimits.TO_CLIENT, counters);
        messagePace = new TokenBucket(outgoing.bytesPerSecond(), MESSAGE_BURST_BYTES);
        congestion = new CongestionWindow(
                roundTrip, isServer ? CongestionWindow.SERVER_INITIAL_BYTES : CongestionWindow.CLIENT_INITIAL_BYTES);
        sent = new SentPackets(roundTrip, congestion, blackHole, outbox);
        quality = new LinkQuality(roundTrip, sent, received);
        fragments = isServer ? null : new Fragments();
    }

    public static Link ofServer(Outlet outlet, PacketScratch scratch, Counters counters) {
        return new Link(outlet, true, scratch, counters);
    }

    public static Link ofClient(Outlet outlet, PacketScratch scratch, Counters counters) {
        return new Link(outlet, false, scratch, counters);
    }

    /** Lists for prefetching what {@link #receive} and {@link #settleInput} read. */
    public void listReceiving(WorkingSet set) {
        set.add(this, received, quality);
    }

    /** Lists for prefetching what {@link #applyAck} and {@link #sendGame} read. */
    public void listSending(WorkingSet set) {
        set.add(this, outlet, received, quality, roundTrip, congestion, blackHole)
                .addWithArrays(sent);
    }

    public LinkQuality quality() {
        return quality;
    }

    /** Takes a packet. Returns its game payload if it has one, which is valid until {@link #settle}. */
    public @Nullable BitReader receive(byte[] packet, int offset, int lengthBytes, long nowNs) {
        BitReader in = scratch.reader.wrap(packet, offset, lengthBytes);
        int kind = in.readInt(KIND_BITS);
        number = received.readNumber(in);
        numberToAcknowledge = number;
        ack = in.readInt(ReceivedPackets.NUMBER_BITS);
        ackBits = in.readFlag() ? in.readInt(ReceivedPackets.WINDOW) : -1;
        if (in.failed()) {
            settle(Verdict.MALFORMED, false, nowNs);
        } else if (kind == GAME) {
            return in;
        } else if (kind == FRAGMENT) {
            return receiveFragment(in, nowNs);
        } else if (kind == PROBE) {
            settle(in.isAtEnd() ? Verdict.ACCEPTED : Verdict.MALFORMED, true, nowNs);
        } else {
            settle(inbox.read(in, nowNs), inbox.hadContent, nowNs);
        }
        return null;
    }

    private @Nullable BitReader receiveFragment(BitReader in, long nowNs) {
        Verdict verdict = fragments == null ? Verdict.MALFORMED : fragments.read(in, number);
        if (fragments == null || verdict != Verdict.ACCEPTED) {
            settle(verdict, true, nowNs);
            return null;
        }
        if (fragments.isWhole()) {
            numberToAcknowledge = fragments.lastNumber();
            return fragments.wholeIn(in);
        }
        settle(number == fragments.lastNumber() ? Verdict.IGNORED : Verdict.ACCEPTED, true, nowNs);
        return null;
    }

    /**
     * Finishes with the packet that was received last.
     *
     * @param owesAck whether to answer soon even if there is nothing else to send
     */
    public void settle(Verdict verdict, boolean owesAck, long nowNs) {
        settleInput(verdict, nowNs);
        applyAck();
        if (owesAck && verdict != Verdict.MALFORMED && acksOwed++ == 0) {
            ackOwedSinceNs = nowNs;
        }
        if (acksOwed >= MAX_UNACKNOWLEDGED) {
            sendAck(nowNs);
        }
    }

    /**
     * Finishes with a packet that needs no answer, and holds its acknowledgement until {@link #applyAck}. A server applies
     * it in the client's next turn, which reads the same state, and so fetches that from memory once for several packets.
     */
    public void settleInput(Verdict verdict, long nowNs) {
        if (verdict == Verdict.MALFORMED) {
            counters.increment(Counter.REJECTED_PACKETS);
            return;
        }
        quality.onPacket(number == received.newest + 1 && ackBits == -1, nowNs);
        received.markArrived(number, nowNs);
        if (verdict == Verdict.ACCEPTED) {
            received.markUsed(number);
            received.markUsed(numberToAcknowledge);
        }
        if (ack != heldAck || ackBits != heldAckBits) {
            applyAck();
            heldAck = ack;
            heldAckBits = ackBits;
            heldAckNs = nowNs;
            isHeldAckApplied = false;
        }
    }

    /** Acts on the acknowledgement that is held, as of when it came. Sending does this first by itself. */
    public void applyAck() {
        if (!isHeldAckApplied) {
            isHeldAckApplied = true;
            sent.acknowledge(sent.expand(heldAck), heldAckBits, heldAckNs);
            isBlackHoled = blackHole.diagnosis() != null;
        }
    }

    public @Nullable Message pollMessage() {
        return inbox.poll();
    }

    /** The newest of our packets that the packet being received acknowledges. */
    public long ackedNumber() {
        return sent.expand(ack);
    }

    /** Whether {@link #ackedSentNs} is known. */
    public boolean isAckTimed() {
        return ackedSentNs() != SentPackets.UNKNOWN;
    }

    /** When the packet of {@link #ackedNumber} was sent. */
    public long ackedSentNs() {
        return sent.sentNs(ackedNumber());
    }

    /** When the packet that our next header acknowledges arrived. */
    public long newestArrivalNs() {
        return received.newestArrivalNs;
    }

    /** Sets who hears the fate of game payloads. Those in flight are forgotten, since their tags were another's. */
    public void setDeliveryListener(@Nullable DeliveryListener listener) {
        applyAck();
        sent.setGameListener(listener);
    }

    /** The rate that game payloads should keep to, headers included. */
    public double gameBytesPerSecond() {
        return congestion.bytesPerSecond(sent.bytesInFlight - sent.messageBytesInFlight)
                * (areMessagesBlocked ? CONTENDED_GAME_SHARE : 1);
    }

    /** Says that {@link #gameBytesPerSecond} was not enough, so that the link tries for more. */
    public void markGameLimited() {
        congestion.markLimited();
    }

    /** Sends a game payload at once, and returns its size before sealing. The tag and note come back with its fate. */
    public int sendGame(BitWriter payload, long tag, long segmentNote, long nowNs) {
        catchUp(nowNs);
        if (payload.sizeBits() <= MAX_GAME_BITS) {
            begin(GAME).copy(payload);
            return send(Content.GAME, tag, segmentNote, nowNs);
        }
        int sizeBytes = 0;
        for (int index = 0, last = Fragments.countFor(payload) - 1; index <= last; index++) {
            Fragments.write(begin(FRAGMENT), payload, index);
            sizeBytes += send(index == last ? Content.GAME : Content.UNTAGGED, tag, segmentNote, nowNs);
        }
        return sizeBytes;
    }

    /** The same for a payload of at most {@link #MAX_GAME_BITS} whose fate nobody needs to hear. */
    public int sendUntagged(BitWriter payload, long nowNs) {
        catchUp(nowNs);
        begin(GAME).copy(payload);
        return send(Content.UNTAGGED, 0, SegmentSender.NO_SEGMENTS, nowNs);
    }

    public void queue(Message message, boolean isReliable) {
        outbox.queue(message, isReliable);
    }

    /** Whether no {@link #flush} is needed until something is queued or received. */
    public boolean isIdle() {
        return acksOwed == 0 && outbox.isIdle();
    }

    /** Whether the packet that was received last calls for a {@link #flush}, or has shown a {@link #fault}. */
    public boolean needsAttention() {
        return acksOwed > 0 || isBlackHoled;
    }

    /** Sends the messages and acknowledgements that are due. */
    public void flush(long nowNs) {
        catchUp(nowNs);
        // One packet may always be in flight, or snapshots at their least could fill a tiny window for ever.
        while (outbox.hasDue()
                && (congestion.allows(sent.bytesInFlight, nowNs) || sent.messageBytesInFlight == 0)
                && messagePace.allows(0, nowNs)) {
            int sizeBytes = sendMessages(nowNs);
            congestion.pace(sizeBytes + Session.OVERHEAD_BYTES, nowNs);
            messagePace.take(MessageLimits.costOf(sizeBytes, outbox.messagesInPacket), nowNs);
        }
        areMessagesBlocked = outbox.hasDue() && messagePace.allows(0, nowNs);
        if (areMessagesBlocked) {
            congestion.markLimited();
            quality.onMessagesBlocked(nowNs);
        }
        outbox.awaitsWindow = congestion.isSlowStart() && quality.isFilledByMessages(nowNs);
        if (acksOwed > 0 && nowNs - ackOwedSinceNs >= ACK_DELAY_NS) {
            sendAck(nowNs);
        }
    }

    /**
     * Sends what is unacknowledged at once, since nothing can be repeated after a close. A small amount is sent several
     * times over. Returns whether there was any.
     */
    public boolean flushBeforeClose(long nowNs) {
        applyAck();
        int sentBytes = 0;
        for (int copy = 0; copy < MAX_CLOSING_COPIES; copy++) {
            outbox.repeatUnacknowledged();
            while (outbox.hasDue() && sentBytes < CLOSING_FLUSH_BYTES) {
                sentBytes += MessageLimits.costOf(sendMessages(nowNs), outbox.messagesInPacket);
            }
        }
        return sentBytes > 0;
    }

    /** Counts the messages that will now never be sent. */
    public void dropWaitingMessages() {
        outbox.dropWaiting();
    }

    /** Why the connection cannot go on, or null. */
    public @Nullable CloseReason fault() {
        if (outbox.isBackedUp()) {
            return new CloseReason(DisconnectReason.TOO_SLOW, "");
        }
        if (inbox.isBroken()) {
            return new CloseReason(DisconnectReason.PROTOCOL_VIOLATION, "a message was above the limit");
        }
        String diagnosis = blackHole.diagnosis();
        return diagnosis == null ? null : new CloseReason(DisconnectReason.TIMEOUT, diagnosis);
    }

    private void catchUp(long nowNs) {
        applyAck();
        if (sent.bytesInFlight > 0 && sent.expire(nowNs) && blackHole.takeProbe()) {
            begin(PROBE);
            send(Content.UNTAGGED, 0, SegmentSender.NO_SEGMENTS, nowNs);
        }
    }

    private int sendMessages(long nowNs) {
        return send(Content.MESSAGES, 0, outbox.write(begin(MESSAGES)), nowNs);
    }

    private void sendAck(long nowNs) {
        // No segments, and no unreliable messages.
        begin(MESSAGES).write(0, 2);
        send(Content.ACK_ONLY, 0, SegmentSender.NO_SEGMENTS, nowNs);
    }

    private BitWriter begin(int kind) {
        BitWriter out = scratch.writer.clear();
        out.write(kind, KIND_BITS);
        out.write(sent.next, ReceivedPackets.NUMBER_BITS);
        received.writeAck(out);
        return out;
    }

    private int send(Content content, long tag, long segmentNote, long nowNs) {
        int sizeBytes = scratch.writer.sizeBytes();
        sent.add(content, sizeBytes + Session.OVERHEAD_BYTES, tag, segmentNote, nowNs);
        acksOwed = 0;
        outlet.send(scratch.writer.array(), sizeBytes, nowNs);
        return sizeBytes;
    }
}
