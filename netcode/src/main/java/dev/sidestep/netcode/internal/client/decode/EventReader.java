package dev.sidestep.netcode.internal.client.decode;

import dev.sidestep.ecs.internal.SequenceBuffer;
import dev.sidestep.ecs.internal.schema.Schema;
import dev.sidestep.netcode.internal.codec.EventQueue;
import dev.sidestep.netcode.internal.codec.SnapshotFormat;
import dev.sidestep.netcode.internal.link.Segment;
import dev.sidestep.netcode.internal.link.SegmentReceiver;
import dev.sidestep.netcode.internal.support.Counters;
import dev.sidestep.netcode.internal.wire.BitReader;
import dev.sidestep.netcode.status.Counter;

/** Takes the reliable stream of events out of snapshots. */
public final class EventReader {
    /** The most events that wait in a client. Past that, new ones are dropped and counted. */
    public static final int MAX_WAITING = 65_536;

    /** The events that have come and not yet been taken, each once and in order. */
    public final EventQueue queue;

    /** Every event up to this tick has come. */
    public long completeTick = Long.MIN_VALUE;

    private final Counters counters;
    private final SegmentReceiver segments =
            new SegmentReceiver(SnapshotFormat.EVENT_WINDOW_SEGMENTS, SnapshotFormat.MAX_EVENT_SEGMENT_BYTES);
    private final BitReader segmentReader = new BitReader();
    private final EventQueue ofSegment;
    private boolean areAnyOnTheirWay;
    private long streamEnd;

    EventReader(Schema schema, Counters counters) {
        this.counters = counters;
        queue = new EventQueue(schema);
        ofSegment = new EventQueue(schema);
    }

    /** Reads where the server's stream ends, if the client may lack any of it. */
    void readStreamEnd(BitReader in) {
        areAnyOnTheirWay = in.readFlag();
        streamEnd = areAnyOnTheirWay ? in.read(SnapshotFormat.EVENT_END_BITS) : 0;
    }

    void readSegments(BitReader in) {
        segments.read(in);
    }

    /** Keeps what was read, now that the packet of this tick has proved sound. */
    void commit(long snapshotTick) {
        segments.commit();
        for (Segment segment = segments.poll(); segment != null; segment = segments.poll()) {
            decode(segment, snapshotTick);
        }
        if (!areAnyOnTheirWay || segments.hasPolledUpTo(streamEnd, SnapshotFormat.EVENT_END_BITS)) {
            completeTick = Math.max(completeTick, snapshotTick);
        }
    }

    private void decode(Segment segment, long nearTick) {
        BitReader in = segmentReader.wrap(segment.bytes, 0, segment.length);
        long tick = SequenceBuffer.nearest(
                nearTick, in.read(SnapshotFormat.EVENT_TICK_BITS), SnapshotFormat.EVENT_TICK_BITS);
        ofSegment.clear();
        while (!in.failed() && in.readFlag()) {
            ofSegment.read(in, tick);
        }
        if (!in.isAtEnd()) {
            counters.increment(Counter.REJECTED_PACKETS);
            return;
        }
        for (int i = 0; i < ofSegment.size(); i++) {
            completeTick = Math.max(completeTick, ofSegment.tick(i) - 1);
            if (queue.size() < MAX_WAITING) {
                queue.add(ofSegment.log(), i, ofSegment.tick(i), ofSegment.isPredicted(i));
            } else {
                counters.increment(Counter.DROPPED_EVENTS);
            }
        }
    }
}
