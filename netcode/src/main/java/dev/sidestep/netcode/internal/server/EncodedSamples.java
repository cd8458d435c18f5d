package dev.sidestep.netcode.internal.server;

import dev.sidestep.ecs.internal.Audience;
import dev.sidestep.netcode.internal.snapshot.Baselines;
import dev.sidestep.netcode.internal.snapshot.CodeTuner;
import dev.sidestep.netcode.internal.snapshot.Curve;
import dev.sidestep.netcode.internal.snapshot.SampleCodec;
import dev.sidestep.netcode.internal.wire.BitWriter;
import java.util.Arrays;

/**
 * The bits of this frame's samples. Clients with like round trips have the same baselines, so an entity is encoded once
 * for all of them, and each packet only copies bits.
 */
final class EncodedSamples {
    /** What {@link #encode} gives for a sample that changes a silent lane, and so has to be sent whole. */
    static final long NO_DELTA = -1;

    private static final int WAY_BITS = 2;
    private static final int KEY_BITS = Baselines.PACKED_BITS + 4;
    private static final int RETUNE_EVERY_FRAMES = 32;
    private static final int URGENT_RETUNE_EVERY_FRAMES = 4;

    /** The tuners see about this many entities a frame, a different few each time. */
    private static final int OBSERVED_PER_FRAME = 32;

    /** Past this the cache starts again, between two clients. */
    private static final int MAX_CACHED_BITS = 1 << 26;

    private final WorldHistory history;
    private final BitWriter bits = new BitWriter();
    private final Curve curve = new Curve();
    private final CodeTuner[] tuners = new CodeTuner[BookLoan.GROUPS];

    /** Pairs of a tag and a span, a few for each track. */
    private long[] cache = new long[0];

    private long generation;
    private long frames;
    private int observeEvery = 1;
    private boolean silenceWasBroken;
    private int group;

    EncodedSamples(WorldHistory history) {
        this.history = history;
        Arrays.setAll(tuners, unused -> new CodeTuner(history.schema));
    }

    void beginFrame() {
        if (++frames % (silenceWasBroken ? URGENT_RETUNE_EVERY_FRAMES : RETUNE_EVERY_FRAMES) == 0) {
            silenceWasBroken = false;
            for (CodeTuner tuner : tuners) {
                tuner.retune();
            }
        }
        observeEvery = 1 + history.living.size() / OBSERVED_PER_FRAME;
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
        return tuners[group];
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
            boolean written = write(track, samples, baselines);
            cache[place] = tag;
            cache[place + 1] = written ? ((long) start << Integer.SIZE) | (bits.sizeBits() - start) : NO_DELTA;
        }
        return cache[place + 1];
    }

    private boolean write(Track track, SampleHistory samples, int baselines) {
        long frame = history.frame();
        int offset = samples.offsetOf(frame);
        if (baselines == Baselines.NONE) {
            bits.write(samples.shape.mask, history.schema.components().size());
            SampleCodec.writeFull(bits, samples.shape, samples.values, offset);
            return true;
        }
        curve.newest = samples.offsetOf(frame - Baselines.age(baselines, 0));
        if (!samples.shape.isQuantised()) {
            SampleCodec.writeExact(bits, samples.shape, samples.values, offset, curve.newest);
            return true;
        }
        curve.setAges(baselines);
        curve.middle = olderOffset(samples, Baselines.age(baselines, 1), curve.newest);
        curve.oldest = olderOffset(samples, Baselines.age(baselines, 2), curve.middle);
        if ((track.index + frames) % observeEvery == 0) {
            tuners[group].observe(samples.shape, samples.values, offset, curve);
        }
        boolean written =
                SampleCodec.writeDrawn(bits, tuners[group].book(), samples.shape, samples.values, offset, curve);
        silenceWasBroken |= !written;
        return written;
    }

    private int olderOffset(SampleHistory samples, int age, int ifMissing) {
        return age == 0 ? ifMissing : samples.offsetOf(history.frame() - age);
    }

    void copy(long span, BitWriter out) {
        out.copy(bits, (int) (span >>> Integer.SIZE), (int) span);
    }
}
