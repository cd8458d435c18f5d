package dev.sidestep.netcode.internal.server;

import dev.sidestep.ecs.internal.Audience;
import dev.sidestep.netcode.internal.snapshot.Baselines;
import dev.sidestep.netcode.internal.snapshot.CodeTuner;
import dev.sidestep.netcode.internal.snapshot.Curve;
import dev.sidestep.netcode.internal.snapshot.SampleCodec;
import dev.sidestep.netcode.internal.wire.BitWriter;

/**
 * The bits of this frame's samples. Clients with like round trips have the same baselines, so an entity is encoded once
 * for all of them, and each packet only copies bits.
 */
final class EncodedSamples {
    /** What {@link #encode} gives for a sample that changes a silent lane, and so has to be sent whole. */
    static final long NO_DELTA = -1;

    private static final int WAY_BITS = 2;
    private static final int KEY_BITS = Baselines.PACKED_BITS + 4;

    /** Past this the cache starts again, between two clients. */
    private static final int MAX_CACHED_BITS = 1 << 26;

    private final WorldHistory history;
    private final BitWriter bits = new BitWriter();
    private final Curve curve = new Curve();
    private final CodeBooks books;

    /** Pairs of a tag and a span, a few for each track. */
    private long[] cache = new long[0];

    private long generation;
    private int group;

    EncodedSamples(WorldHistory history, CodeBooks books) {
        this.history = history;
        this.books = books;
    }

    void beginFrame() {
        if (cache.length < history.trackCount() << (WAY_BITS + 1)) {
            cache = new long[history.trackCount() << (WAY_BITS + 2)];
        }
        forget();
    }

    private void forget() {
        generation++;
        bits.clear();
    }

    /** Starts on a client, and returns the tuner of the book that its samples will be written in. */
    CodeTuner beginClient(BookLoan loan, long ackedBits) {
        if (bits.sizeBits() > MAX_CACHED_BITS) {
            forget();
        }
        loan.regroup(ackedBits);
        group = loan.group;
        return books.tuner(group);
    }

    /** Returns the span of a sample's bits, for {@link #copy}, or {@link #NO_DELTA}. */
    long encode(Track track, SampleHistory samples, int baselines) {
        Audience circle = samples.shape.circle;
        int circleCode = circle == Audience.EVERYONE ? 0 : circle == Audience.OWNER ? 1 : 2;
        int key = ((circleCode * BookLoan.GROUPS + group) << Baselines.PACKED_BITS) | baselines;
        int place = ((track.index << WAY_BITS) | ((baselines + circleCode) & ((1 << WAY_BITS) - 1))) << 1;
        long tag = (generation << KEY_BITS) | key;
        if (cache[place] != tag) {
            int start = bits.sizeBits();
            boolean written = write(samples, baselines);
            cache[place] = tag;
            cache[place + 1] = written ? ((long) start << Integer.SIZE) | (bits.sizeBits() - start) : NO_DELTA;
        }
        return cache[place + 1];
    }

    private boolean write(SampleHistory samples, int baselines) {
        int offset = samples.offsetOf(history.frame());
        if (baselines == Baselines.NONE) {
            bits.write(samples.shape.mask, history.schema.components().size());
            SampleCodec.writeFull(bits, samples.shape, samples.values, offset);
            return true;
        }
        aim(samples, baselines);
        if (!samples.shape.isQuantised()) {
            SampleCodec.writeExact(bits, samples.shape, samples.values, offset, curve.newest);
            return true;
        }
        boolean written =
                SampleCodec.writeDrawn(bits, books.tuner(group).book(), samples.shape, samples.values, offset, curve);
        if (!written) {
            books.silenceWasBroken = true;
        }
        return written;
    }

    /** Shows a quantised sample to the current client's tuner. Only one thread does so in a frame. */
    void study(SampleHistory samples, int baselines) {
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

    void copy(long span, BitWriter out) {
        out.copy(bits, (int) (span >>> Integer.SIZE), (int) span);
    }
}
