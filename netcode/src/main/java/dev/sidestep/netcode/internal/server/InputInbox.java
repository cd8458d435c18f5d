package dev.sidestep.netcode.internal.server;

import dev.sidestep.ecs.internal.Engine;
import dev.sidestep.ecs.internal.SequenceBuffer;
import dev.sidestep.netcode.internal.link.Verdict;
import dev.sidestep.netcode.internal.snapshot.InputCodec;
import dev.sidestep.netcode.internal.wire.BitReader;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.agrona.MutableDirectBuffer;
import org.agrona.concurrent.MessageHandler;
import org.agrona.concurrent.UnsafeBuffer;
import org.agrona.concurrent.ringbuffer.OneToOneRingBuffer;
import org.agrona.concurrent.ringbuffer.RingBuffer;
import org.agrona.concurrent.ringbuffer.RingBufferDescriptor;

/**
 * Carries a cell's input packets from the network to its tick through a ring buffer. A packet is decoded into the ring,
 * and is committed only if what was read is sound.
 */
public final class InputInbox {
    /** When the ring is full it is drained early, so nothing is lost. */
    private static final int RING_BYTES = 1 << 17;

    private static final int COMMANDS = 1;
    private static final int NEWEST_TICK_OFFSET = 0;
    private static final int ARRIVAL_OFFSET = 8;
    private static final int VALUES_OFFSET = 16;

    private final Engine engine;
    private final InputCodec codec;
    private final RingBuffer ring = new OneToOneRingBuffer(
            new UnsafeBuffer(ByteBuffer.allocateDirect(RING_BYTES + RingBufferDescriptor.TRAILER_LENGTH)));
    private final MessageHandler distribute = this::distribute;

    /** Whose buffer each record in the ring is for. */
    private final List<InputBuffer> recipients = new ArrayList<>();

    private final int[] command;
    private final int[] coded;
    private int distributed;

    public InputInbox(Engine engine) {
        this.engine = engine;
        codec = new InputCodec(engine.schema());
        command = new int[codec.length()];
        coded = new int[codec.length()];
    }

    public Verdict read(BitReader in, InputBuffer recipient, long nowNs) {
        long newestTick = SequenceBuffer.nearest(engine.tick(), in.read(InputCodec.TICK_BITS), InputCodec.TICK_BITS);
        int sentCount = 1 + in.readInt(InputCodec.COUNT_BITS);
        // Most of a packet repeats commands that have been played since, and those are not read.
        int count = recipient.countUnplayed(newestTick, sentCount);
        int record = claim(VALUES_OFFSET + count * command.length * Integer.BYTES);
        MutableDirectBuffer buffer = ring.buffer();
        buffer.putLong(record + NEWEST_TICK_OFFSET, newestTick);
        buffer.putLong(record + ARRIVAL_OFFSET, nowNs);
        Arrays.fill(coded, 0);
        for (int i = 0, at = record + VALUES_OFFSET; i < count; i++) {
            codec.read(in, command, coded);
            for (int value : command) {
                buffer.putInt(at, value);
                at += Integer.BYTES;
            }
        }
        if (count == sentCount ? !in.isAtEnd() : in.failed()) {
            ring.abort(record);
            return Verdict.MALFORMED;
        }
        ring.commit(record);
        recipients.add(recipient);
        return Verdict.ACCEPTED;
    }

    private int claim(int lengthBytes) {
        int record = ring.tryClaim(COMMANDS, lengthBytes);
        if (record < 0) {
            drain();
            record = ring.tryClaim(COMMANDS, lengthBytes);
        }
        return record;
    }

    /** Moves every waiting command into its client's buffer. */
    public void drain() {
        while (ring.size() > 0) {
            ring.read(distribute);
        }
        recipients.clear();
        distributed = 0;
    }

    private void distribute(int type, MutableDirectBuffer buffer, int record, int lengthBytes) {
        InputBuffer recipient = recipients.get(distributed++);
        long tick = buffer.getLong(record + NEWEST_TICK_OFFSET);
        long arrivalNs = buffer.getLong(record + ARRIVAL_OFFSET);
        for (int at = record + VALUES_OFFSET; at < record + lengthBytes; tick--) {
            for (int i = 0; i < command.length; i++) {
                command[i] = buffer.getInt(at);
                at += Integer.BYTES;
            }
            recipient.put(tick, command, engine.tick() + 1, arrivalNs);
        }
    }
}
