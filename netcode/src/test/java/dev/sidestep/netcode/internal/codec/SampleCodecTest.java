package dev.sidestep.netcode.internal.codec;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidestep.ecs.internal.Internals;
import dev.sidestep.ecs.internal.schema.Audience;
import dev.sidestep.ecs.internal.schema.Schema;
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
    private final SampleLayouts layouts = new SampleLayouts(schema, new Cadence(60, 2, 0));
    private final long everyComponent = (1L << schema.components().size()) - 1;
    private final QuantisedCodec codec = new QuantisedCodec(schema);
    private final SampleLayout drawn = layouts.of(everyComponent, Audience.EVERYONE);

    /** The sample to send, and then its three baselines. */
    private static int[] history(SampleLayout layout, IntUnaryOperator valueAt) {
        int[] history = new int[4 * layout.width()];
        Arrays.setAll(
                history, i -> i % layout.width() == 0 ? 0 : valueAt.applyAsInt(i) << layout.shifts[i % layout.width()]);
        return history;
    }

    private DeltaPredictor predictor(int baselines, int[] history) {
        SampleStore store = new SampleStore(64);
        for (int i = 0; i < Baselines.COUNT && Baselines.age(baselines, i) != 0; i++) {
            store.open(-Baselines.age(baselines, i));
            System.arraycopy(
                    history, (i + 1) * drawn.width(), store.at(-Baselines.age(baselines, i)), 0, drawn.width());
        }
        DeltaPredictor predictor = new DeltaPredictor();
        predictor.aim(baselines, store, 0, 1);
        return predictor;
    }

    @Property(seed = "1")
    void anyDrawnSampleReadsBackUnderAnyBookAndBaselines(@ForAll long seed) {
        Random random = new Random(seed);
        int[] history = history(drawn, i -> random.nextInt() >> random.nextInt(32));
        CodeBook book = new CodeBook(schema);
        Arrays.setAll(book.rules, i -> random.nextInt(DeltaPredictor.GUESSERS * CodeBook.CODES));
        int baselines = Baselines.newestOf((random.nextLong() << (1 + random.nextInt(63))) | (1L << 63));
        BitWriter out = new BitWriter();
        book.write(out);
        Baselines.write(out, baselines);
        assertThat(codec.write(out, book, drawn, history, 0, predictor(baselines, history)))
                .isTrue();

        BitReader in = new BitReader().wrap(out.toByteArray());
        CodeBook received = new CodeBook(schema);
        received.read(in);
        int[] decoded = new int[drawn.width()];
        codec.read(in, received, drawn, predictor(Baselines.read(in), history), 0, decoded, 0);
        assertThat(decoded).isEqualTo(Arrays.copyOf(history, drawn.width()));
        assertThat(in.isAtEnd()).isTrue();
    }

    @Property(seed = "2")
    void anyExactSampleReadsBackWholeAndAsADelta(@ForAll long seed) {
        Random random = new Random(seed);
        SampleLayout layout = layouts.of(everyComponent, Audience.SIMULATORS);
        int[] history = history(layout, i -> random.nextInt() << (16 * random.nextInt(2)));
        BitWriter out = new BitWriter();
        SampleCodec.writeWhole(out, layout, 0, history, 0);
        SampleCodec.writeExact(out, layout, history, 0, layout.width());

        BitReader in = new BitReader().wrap(out.toByteArray());
        int[] whole = new int[layout.width()];
        int[] delta = new int[layout.width()];
        SampleCodec.readWhole(in, layout, whole, 0);
        SampleCodec.readExact(in, layout, history, layout.width(), delta, 0);
        assertThat(whole).isEqualTo(delta).isEqualTo(Arrays.copyOf(history, layout.width()));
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
        DeltaPredictor predictor = predictor(Baselines.newestOf(0b111_0000), history);
        CodeTuner tuner = new CodeTuner(schema);
        for (int i = 0; i < 200; i++) {
            tuner.observe(drawn, history, 0, predictor);
        }
        tuner.retuneIfDue();

        BitWriter out = new BitWriter();
        assertThat(codec.write(out, tuner.book(), drawn, history, 0, predictor)).isTrue();
        assertThat(out.sizeBits()).isEqualTo(1);
        assertThat(tuner.edition()).isEqualTo(1);

        history[drawn.indexOf(schema.yLane())] = 0;
        assertThat(codec.write(out, tuner.book(), drawn, history, 0, predictor)).isFalse();
    }
}
