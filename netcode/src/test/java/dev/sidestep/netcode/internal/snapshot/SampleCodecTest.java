package dev.sidestep.netcode.internal.snapshot;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidestep.ecs.internal.Audience;
import dev.sidestep.ecs.internal.Internals;
import dev.sidestep.ecs.internal.Schema;
import dev.sidestep.netcode.Pucks;
import dev.sidestep.netcode.internal.wire.BitReader;
import dev.sidestep.netcode.internal.wire.BitWriter;
import java.util.Arrays;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class SampleCodecTest {
    private final Schema schema = Internals.of(Pucks.builder().build());
    private final Shapes shapes = new Shapes(schema, new Cadence(60, 2, 0));
    private final long everyComponent = (1L << schema.components().size()) - 1;
    private final DrawnCodec codec = new DrawnCodec();
    private final Shape drawn = shapes.of(everyComponent, Audience.EVERYONE);

    /** The sample to send, and then its three baselines. */
    private static int[] history(Shape shape, IntUnaryOperator valueAt) {
        int[] history = new int[4 * shape.width()];
        Arrays.setAll(
                history, i -> i % shape.width() == 0 ? 0 : valueAt.applyAsInt(i) << shape.shifts[i % shape.width()]);
        return history;
    }

    private Curve curve(int baselines) {
        Curve curve = new Curve();
        curve.setAges(baselines);
        curve.newest = drawn.width();
        curve.middle = 2 * drawn.width();
        curve.oldest = 3 * drawn.width();
        return curve;
    }

    @Property(seed = "1")
    void anyDrawnSampleReadsBackUnderAnyBookAndBaselines(@ForAll long seed) {
        Random random = new Random(seed);
        int[] history = history(drawn, i -> random.nextInt() >> random.nextInt(32));
        CodeBook book = new CodeBook(schema);
        Arrays.setAll(book.rules, i -> random.nextInt(Curve.GUESSERS * CodeBook.CODES));
        int baselines = Baselines.newestOf((random.nextLong() << (1 + random.nextInt(63))) | (1L << 63));
        BitWriter out = new BitWriter();
        book.write(out);
        Baselines.write(out, baselines);
        assertThat(codec.write(out, book, drawn, history, 0, curve(baselines))).isTrue();

        BitReader in = new BitReader().wrap(out.toByteArray());
        CodeBook received = new CodeBook(schema);
        received.read(in);
        int[] decoded = new int[drawn.width()];
        codec.read(in, received, drawn, history, curve(Baselines.read(in)), decoded, 0);
        assertThat(decoded).isEqualTo(Arrays.copyOf(history, drawn.width()));
        assertThat(in.isAtEnd()).isTrue();
    }

    @Property(seed = "2")
    void anyExactSampleReadsBackWholeAndAsADelta(@ForAll long seed) {
        Random random = new Random(seed);
        Shape shape = shapes.of(everyComponent, Audience.SIMULATORS);
        int[] history = history(shape, i -> random.nextInt() << (16 * random.nextInt(2)));
        BitWriter out = new BitWriter();
        SampleCodec.writeFull(out, shape, 0, history, 0);
        SampleCodec.writeExact(out, shape, history, 0, shape.width());

        BitReader in = new BitReader().wrap(out.toByteArray());
        int[] whole = new int[shape.width()];
        int[] delta = new int[shape.width()];
        SampleCodec.readFull(in, shape, whole, 0);
        SampleCodec.readExact(in, shape, history, shape.width(), delta, 0);
        assertThat(whole).isEqualTo(delta).isEqualTo(Arrays.copyOf(history, shape.width()));
    }

    @Example
    void aTunedBookSpendsABitOnAParabolaAndNothingOnWhatNeverChanges() {
        int[] ages = {0, 4, 5, 6};
        int xIndex = drawn.indexOf(schema.xLane());
        int[] history = history(
                drawn,
                i -> i % drawn.width() == xIndex
                        ? 7 * (50 - ages[i / drawn.width()]) * (50 - ages[i / drawn.width()])
                        : 3);
        Curve curve = curve(Baselines.newestOf(0b111_0000));
        CodeTuner tuner = new CodeTuner(schema);
        for (int i = 0; i < 200; i++) {
            tuner.observe(drawn, history, 0, curve);
        }
        tuner.retune();
        tuner.retune();

        BitWriter out = new BitWriter();
        assertThat(codec.write(out, tuner.book(), drawn, history, 0, curve)).isTrue();
        assertThat(out.sizeBits()).isEqualTo(1);
        assertThat(tuner.version()).isEqualTo(1);

        history[drawn.indexOf(schema.yLane())] = 0;
        assertThat(codec.write(out, tuner.book(), drawn, history, 0, curve)).isFalse();
    }
}
