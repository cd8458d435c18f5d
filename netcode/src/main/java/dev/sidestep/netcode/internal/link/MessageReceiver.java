package dev.sidestep.netcode.internal.link;

import dev.sidestep.netcode.internal.message.Message;
import dev.sidestep.netcode.internal.message.MessageLimits;
import dev.sidestep.netcode.internal.support.Counters;
import dev.sidestep.netcode.internal.support.TokenBucket;
import dev.sidestep.netcode.internal.wire.BitReader;
import dev.sidestep.netcode.status.Counter;
import java.io.ByteArrayOutputStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes a {@link MessageSender}'s packets apart, and keeps the whole messages until they are asked for. */
final class MessageReceiver {
    /** Room for what a sender flushes as it closes. */
    private static final int BURST_BYTES = 128 << 10;

    /** Whether the packet that was read last held anything, and so is to be acknowledged soon. */
    boolean hadContent;

    private final int maxMessageBytes;
    private final Counters counters;
    private final SegmentReceiver segments;
    private final TokenBucket pace;
    private final List<Message> unreliable = new ArrayList<>();
    private final Deque<Message> whole = new ArrayDeque<>(0);
    private long header;
    private int headerBytes;
    private boolean broken;

    /** Grows with the bytes that have come, never with the length that was announced. */
    private ByteArrayOutputStream body = new ByteArrayOutputStream();

    MessageReceiver(MessageLimits limits, Counters counters) {
        this.counters = counters;
        maxMessageBytes = limits.maxMessageBytes();
        segments = new SegmentReceiver(limits.windowSegments(), MessageSender.MAX_SEGMENT_BYTES);
        pace = new TokenBucket(2 * limits.bytesPerSecond(), BURST_BYTES);
    }

    /** Whether a message over the limit was announced, after which the stream cannot go on. */
    boolean isBroken() {
        return broken;
    }

    @Nullable
    Message poll() {
        return whole.pollFirst();
    }

    Verdict read(BitReader in, long nowNs) {
        boolean hasSegments = segments.read(in);
        unreliable.clear();
        while (!in.failed() && in.readFlag()) {
            unreliable.add(new Message(in.readInt(Byte.SIZE), in.readInt(Byte.SIZE), in.readBytes()));
        }
        hadContent = hasSegments || !unreliable.isEmpty();
        if (!in.isAtEnd()) {
            return Verdict.MALFORMED;
        }
        if (!hadContent) {
            return Verdict.ACCEPTED;
        }
        if (!pace.allows(0, nowNs)) {
            counters.increment(Counter.THROTTLED_PACKETS);
            counters.add(Counter.DROPPED_MESSAGES, unreliable.size());
            return Verdict.IGNORED;
        }
        int before = whole.size();
        segments.commit();
        for (Segment segment = segments.poll(); segment != null && !broken; segment = segments.poll()) {
            consume(segment);
        }
        whole.addAll(unreliable);
        pace.take(MessageLimits.costOf(in.sizeBits() / Byte.SIZE, whole.size() - before), nowNs);
        return Verdict.ACCEPTED;
    }

    private void consume(Segment segment) {
        for (int at = 0; at < segment.length && !broken; ) {
            if (headerBytes < MessageSender.STREAM_HEADER_BYTES) {
                header |= (segment.bytes[at++] & 0xFFL) << (Byte.SIZE * headerBytes++);
                broken = (header & 0xFFFF_FFFFL) > maxMessageBytes;
            } else {
                int length = Math.min(segment.length - at, (int) header - body.size());
                body.write(segment.bytes, at, length);
                at += length;
            }
            if (!broken && headerBytes == MessageSender.STREAM_HEADER_BYTES && body.size() == (int) header) {
                whole.addLast(new Message((int) (header >>> 32) & 0xFF, (int) (header >>> 40), body.toByteArray()));
                body = new ByteArrayOutputStream();
                header = 0;
                headerBytes = 0;
            }
        }
    }
}
