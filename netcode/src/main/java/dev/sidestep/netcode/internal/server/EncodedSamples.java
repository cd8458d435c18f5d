package dev.sidestep.netcode.internal.server;

import dev.sidestep.ecs.internal.Audience;
import dev.sidestep.netcode.internal.snapshot.CodeBook;
import dev.sidestep.netcode.internal.snapshot.CodeTuner;
import dev.sidestep.netcode.internal.snapshot.SampleCodec;
import dev.sidestep.netcode.internal.wire.BitWriter;
import java.util.Arrays;

/**
 * The bits of this frame's samples. Clients with like round trips have the same baselines, so an entity is encoded once
 * for all of them, and each packet only copies bits.
 */
final class EncodedSamples {
    /** Older baselines guess worse, so clients are grouped by round trip and each group has its own codes. */
    private static final int LAG_GROUPS = 4;

    private static final int WAY_BITS = 2;
    private static final int RETUNE_EVERY_FRAMES = 16;
    private static final int KEY_BITS = 16;

    /** Past this the cache starts again, between two clients. */
    private static final int MAX_CACHED_BITS = 1 << 26;

    private final WorldHistory history;
    private final BitWriter bits = new BitWriter();
    private final CodeTuner[] tuners = new CodeTuner[LAG_GROUPS];

    /** Pairs of a tag and a span, a few for each track. */
    private long[] cache = new long[0];

    private long generation;
    private int lagGroup;

    EncodedSamples(WorldHistory history) {
        this.history = history;
        Arrays.setAll(tuners, group -> new CodeTuner(history.schema));
    }

    void beginFrame() {
        if ((history.frame() - history.cadence.originTick()) % RETUNE_EVERY_FRAMES == 0) {
            for (CodeTuner tuner : tuners) {
                tuner.retune();
            }
        }
        if (cache.length < history.trackCount() << (WAY_BITS + 1)) {
            cache = new long[history.trackCount() << (WAY_BITS + 2)];
        }
        forget();
    }

    private void forget() {
        generation++;
        bits.clear();
    }

    /** Starts on a client whose newest acknowledged frame is this old, and returns the codes for it. */
    CodeBook beginClient(int ackAgeFrames) {
        if (bits.sizeBits() > MAX_CACHED_BITS) {
            forget();
        }
        lagGroup = Math.min(LAG_GROUPS, Integer.SIZE - Integer.numberOfLeadingZeros(ackAgeFrames)) - 1;
        return tuners[lagGroup].book();
    }

    /**
     * Returns the span of a sample's bits, for {@link #lengthOf} and {@link #copy}.
     *
     * @param newerAge how many frames back the baseline is, or 0 for none
     * @param olderAge the same for a second baseline, which only quantised samples use
     */
    long encode(Track track, SampleHistory samples, int newerAge, int olderAge) {
        Audience circle = samples.shape.circle;
        int circleCode = circle == Audience.EVERYONE ? 0 : circle == Audience.OWNER ? 1 : 2;
        int key = ((circleCode * LAG_GROUPS + lagGroup) << 12) | (olderAge << 6) | newerAge;
        int place = ((track.index << WAY_BITS) | ((newerAge + circleCode) & ((1 << WAY_BITS) - 1))) << 1;
        long tag = (generation << KEY_BITS) | key;
        if (cache[place] != tag) {
            int start = bits.sizeBits();
            write(samples, newerAge, olderAge);
            cache[place] = tag;
            cache[place + 1] = ((long) start << Integer.SIZE) | (bits.sizeBits() - start);
        }
        return cache[place + 1];
    }

    private void write(SampleHistory samples, int newerAge, int olderAge) {
        long frame = history.frame();
        int offset = samples.offsetOf(frame);
        int newer = samples.offsetOf(frame - newerAge);
        if (newerAge == 0) {
            bits.write(samples.shape.mask, history.schema.components().size());
            SampleCodec.writeFull(bits, samples.shape, samples.values, offset);
        } else if (samples.shape.isQuantised()) {
            int older = samples.offsetOf(frame - olderAge);
            int trend = SampleCodec.trend(newerAge, olderAge);
            SampleCodec.writeDrawn(bits, tuners[lagGroup], samples.shape, samples.values, offset, newer, older, trend);
        } else {
            SampleCodec.writeExact(bits, samples.shape, samples.values, offset, newer);
        }
    }

    static int lengthOf(long span) {
        return (int) span;
    }

    void copy(long span, BitWriter out) {
        out.copy(bits, (int) (span >>> Integer.SIZE), lengthOf(span));
    }
}
