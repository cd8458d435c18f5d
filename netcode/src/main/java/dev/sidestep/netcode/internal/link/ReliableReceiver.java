package dev.sidestep.netcode.internal.link;

import java.io.ByteArrayOutputStream;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Puts a {@link ReliableSender}'s segments back in order, and the messages in them back together. */
final class ReliableReceiver {
    private final int maxMessageBytes;
    private final Consumer<Message> deliver;
    private final byte[] @Nullable [] early = new byte[ReliableSender.WINDOW_SEGMENTS][];
    private long nextSegment = Acks.FIRST_NUMBER;
    private long frame;
    private int frameBytes;
    private boolean broken;

    /** Grows with the bytes that have come, never with the length that was announced. */
    private ByteArrayOutputStream body = new ByteArrayOutputStream();

    ReliableReceiver(int maxMessageBytes, Consumer<Message> deliver) {
        this.maxMessageBytes = maxMessageBytes;
        this.deliver = deliver;
    }

    long nextSegment() {
        return nextSegment;
    }

    /** Whether a message over the limit was announced, after which the stream cannot go on. */
    boolean isBroken() {
        return broken;
    }

    boolean isInWindow(long segment) {
        return segment < nextSegment + ReliableSender.WINDOW_SEGMENTS;
    }

    void accept(long segment, byte[] bytes) {
        if (segment >= nextSegment) {
            early[ReliableSender.place(segment)] = bytes;
        }
        byte[] next;
        while (!broken && (next = early[ReliableSender.place(nextSegment)]) != null) {
            early[ReliableSender.place(nextSegment++)] = null;
            consume(next);
        }
    }

    private void consume(byte[] bytes) {
        for (int at = 0; at < bytes.length && !broken; ) {
            if (frameBytes < ReliableSender.FRAME_BYTES) {
                frame |= (bytes[at++] & 0xFFL) << (Byte.SIZE * frameBytes++);
                broken = (frame & 0xFFFF_FFFFL) > maxMessageBytes;
            } else {
                int length = Math.min(bytes.length - at, (int) frame - body.size());
                body.write(bytes, at, length);
                at += length;
            }
            if (!broken && frameBytes == ReliableSender.FRAME_BYTES && body.size() == (int) frame) {
                Message message = new Message((int) (frame >>> 32) & 0xFF, (int) (frame >>> 40), body.toByteArray());
                body = new ByteArrayOutputStream();
                frame = 0;
                frameBytes = 0;
                deliver.accept(message);
            }
        }
    }
}
