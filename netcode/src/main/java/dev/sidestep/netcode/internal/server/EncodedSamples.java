package dev.sidestep.netcode.internal.server;

import dev.sidestep.ecs.internal.Audience;
import dev.sidestep.netcode.internal.snapshot.Baselines;
import dev.sidestep.netcode.internal.snapshot.CodeTuner;
import dev.sidestep.netcode.internal.snapshot.Curve;
import dev.sidestep.netcode.internal.snapshot.DrawnCodec;
import dev.sidestep.netcode.internal.snapshot.SampleCodec;
import dev.sidestep.netcode.internal.wire.BitWriter;

/**
 * The bits of this frame's samples. Clients with like round trips have the same baselines, so an entity is encoded once
 * for all of them, and each packet only copies bits.
 */
final class EncodedSamples {
    /** What {@link #encode} gives for a sample that changes a silent lane, and so has to be sent whole. */
    static final long NO_DELTA = -1;

    // From its low end, a key is the baselines, whether the sample is exact, and the book's group.
    private static final int EXACT_KEY = 1 << Baselines.PACKED_BITS;

    /** Past this the cache starts again, between two clients. */
    private static final int MAX_CACHED_BITS = 1 << 26;

    private final WorldHistory history;
    private final BitWriter bits = new BitWriter();
    private final Curve curve = new Curve();
    private final DrawnCodec drawn = new DrawnCodec();
    private final CodeBooks books;

    private final SpanCache cache = new SpanCache();
    private int group;

    EncodedSamples(WorldHistory history, CodeBooks books) {
        this.history = history;
        this.books = books;
    }

    void beginFrame() {
        cache.reset(history.trackCount());
        bits.clear();
    }

    /** Starts on a client, and returns the tuner of the book that its samples will be written in. */
    CodeTuner beginClient(BookLoan loan, long ackedBits) {
        if (bits.sizeBits() > MAX_CACHED_BITS) {
            beginFrame();
        }
        loan.regroup(ackedBits);
        group = loan.group;
        return books.tuner(group);
    }

    /** Returns the span of a sample's bits, for {@link #copy}, or {@link #NO_DELTA}. */
    long encode(Track track, Audience circle, int baselines) {
        if (circle == Audience.OWNER) {
            return encodeAnew(track, circle, baselines);
        }
        int key = (2 * group + (circle == Audience.EVERYONE ? 0 : 1)) * EXACT_KEY + baselines;
        long span = cache.find(track.index, key);
        if (span == SpanCache.ABSENT) {
            span = encodeAnew(track, circle, baselines);
            cache.add(track.index, key, span);
        }
        return span;
    }

    private long encodeAnew(Track track, Audience circle, int baselines) {
        int firstWord = bits.alignToWord();
        boolean written = write(history.samples(track, circle), baselines);
        return written ? ((long) firstWord << Integer.SIZE) | (bits.sizeBits() - firstWord * Long.SIZE) : NO_DELTA;
    }

    private boolean write(SampleHistory samples, int baselines) {
        int offset = samples.offsetOf(history.frame());
        if (baselines == Baselines.NONE) {
            bits.write(samples.shape.mask, history.schema.components().size());
            SampleCodec.writeFull(bits, samples.shape, samples.teleports, samples.values, offset);
            return true;
        }
        aim(samples, baselines);
        if (!samples.shape.isQuantised()) {
            SampleCodec.writeExact(bits, samples.shape, samples.values, offset, curve.newest);
            return true;
        }
        boolean written = drawn.write(bits, books.tuner(group).book(), samples.shape, samples.values, offset, curve);
        if (!written) {
            books.silenceWasBroken = true;
        }
        return written;
    }

    /** Shows a quantised sample to the current client's tuner. Only one thread does so in a frame. */
    void study(Track track, int baselines) {
        SampleHistory samples = history.samples(track, Audience.EVERYONE);
        aim(samples, baselines);
        books.tuner(group).observe(samples.shape, samples.values, samples.offsetOf(history.frame()), curve);
    }

    private void aim(SampleHistory samples, int baselines) {
        curve.setAges(baselines);
        curve.newest = samples.offsetOf(history.frame() - Baselines.age(baselines, 0));
        curve.middle = olderOffset(samples, Baselines.age(baselines, 1), curve.newest);
        curve.oldest = olderOffset(samples, Baselines.age(baselines, 2), curve.middle);
    }

    private int olderOffset(SampleHistory samples, int age, int ifMissing) {
        return age == 0 ? ifMissing : samples.offsetOf(history.frame() - age);
    }

    void copy(long[] spans, int from, int to, BitWriter out) {
        for (int i = from; i < to; i++) {
            out.copy(bits, (int) (spans[i] >>> Integer.SIZE), (int) spans[i]);
        }
    }
}
