package dev.sidestep.netcode.internal.codec;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidestep.ecs.SimComponent;
import dev.sidestep.ecs.ValueField;
import dev.sidestep.ecs.internal.Internals;
import dev.sidestep.ecs.internal.io.ZigZag;
import dev.sidestep.ecs.internal.schema.Audience;
import dev.sidestep.ecs.internal.schema.Schema;
import dev.sidestep.netcode.Pucks;
import dev.sidestep.netcode.internal.wire.BitReader;
import dev.sidestep.netcode.internal.wire.BitWriter;
import java.util.Arrays;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class SampleCodecTest {
    private final Schema schema = Internals.of(Pucks.builder().build());
    private final SampleLayouts layouts = new SampleLayouts(schema, new Cadence(60, 2, 0));
    private final long everyComponent = (1L << schema.components().size()) - 1;
    private final SampleLayout drawn = layouts.of(everyComponent, Audience.EVERYONE);

    /** Its lanes are the schema's last. */
    public static final class Label extends SimComponent {
        static final ValueField<String> TEXT = ValueField.ofText("text", 24);
    }

    @Test
    void aTextThatDoesNotChangeCostsOneBitInAnExactSampleAndNoneInADrawnOne() {
        Schema labelled = Internals.of(Pucks.builder().components(Label.class).build());
        assertThat(bitsToMoveEverythingButText(labelled, Audience.OWNER))
                .isEqualTo(bitsToMoveEverythingButText(schema, Audience.OWNER) + 1);
        assertThat(bitsToMoveEverythingButText(labelled, Audience.EVERYONE))
                .isEqualTo(bitsToMoveEverythingButText(schema, Audience.EVERYONE));
    }

    private static int bitsToMoveEverythingButText(Schema schema, Audience audience) {
        SampleLayout layout = new SampleLayouts(schema, new Cadence(60, 2, 0))
                .of((1L << schema.components().size()) - 1, audience);
        int[] history =
                history(layout, i -> i < layout.width() && !layout.field(i).isElement() ? 1 : 0);
        BitWriter out = new BitWriter();
        if (layout.isQuantised()) {
            SampleStore store = new SampleStore(64);
            store.open(-1);
            System.arraycopy(history, layout.width(), store.at(-1), 0, layout.width());
            DeltaPredictor predictor = new DeltaPredictor();
            predictor.aim(Baselines.newestOf(1L << 1), store, 0, 1);
            QuantisedCodec.write(out, new CodeBook(schema), layout, history, 0, predictor);
        } else {
            SampleCodec.writeExact(out, layout, history, 0, layout.width());
        }
        return out.sizeBits();
    }

    /** The sample to send, and then its three baselines. */
    private static int[] history(SampleLayout layout, IntUnaryOperator valueAt) {
        int[] history = new int[4 * layout.width()];
        for (int i = 0; i < history.length; i++) {
            int index = i % layout.width();
            history[i] = index == 0 ? 0 : nearestAllowed(layout.formats[index], valueAt.applyAsInt(i));
        }
        return history;
    }

    private static int nearestAllowed(SampleLayout.ValueFormat format, int steps) {
        return Math.max(format.lowest(), Math.min(format.highest(), steps << format.shift())) & (-1 << format.shift());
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
        // Some values are at rest, and some of those stay so.
        for (int i = history.length - drawn.width() - 1; i >= 0; i--) {
            history[i] = random.nextBoolean() ? history[i + drawn.width()] : history[i];
        }
        CodeBook book = new CodeBook(schema);
        for (int lane : book.tunedLanes) {
            for (int context = random.nextInt(3); context < book.contextCount(lane); context++) {
                book.setRulesFrom(lane, context, random.nextInt(DeltaPredictor.GUESSERS * CodeBook.ORDERS));
            }
        }
        int baselines = Baselines.newestOf((random.nextLong() << (1 + random.nextInt(63))) | (1L << 63));
        BitWriter out = new BitWriter();
        book.write(out);
        Baselines.write(out, baselines);
        QuantisedCodec.write(out, book, drawn, history, 0, predictor(baselines, history));

        BitReader in = new BitReader().wrap(out.toByteArray());
        CodeBook received = new CodeBook(schema);
        received.read(in);
        int[] decoded = new int[drawn.width()];
        QuantisedCodec.read(in, received, drawn, predictor(Baselines.read(in), history), 0, decoded, 0);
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
    void aTunedBookSpendsABitOnAParabolaAndOneOnAllThatRests() {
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
            tuner.study(drawn, history, 0, predictor);
        }
        tuner.retuneIfDue();

        BitWriter out = new BitWriter();
        QuantisedCodec.write(out, tuner.book(), drawn, history, 0, predictor);
        assertThat(out.sizeBits()).isEqualTo(2);
        assertThat(tuner.edition()).isEqualTo(1);
    }

    @Example
    void aDeltaCannotWakeMoreValuesThanAreAtRest() {
        int atRest = drawn.width() - 1;

        assertThat(isRefused(atRest - 1, 1)).isFalse();
        assertThat(isRefused(atRest, 1)).isTrue();
    }

    @Example
    void aDeltaCannotTakeAValueOutOfItsRange() {
        int index = IntStream.range(1, drawn.width())
                .filter(i -> drawn.formats[i].lowest() == 0)
                .findFirst()
                .orElseThrow();

        assertThat(isRefused(drawn.width() - 1 - index, 1)).isFalse();
        assertThat(isRefused(drawn.width() - 1 - index, -1)).isTrue();
    }

    /** Reads a delta that wakes one value of a sample which rests as near to zero as it may. */
    private boolean isRefused(int stillResting, int steps) {
        CodeBook book = new CodeBook(schema);
        BitWriter out = new BitWriter();
        out.writeFlag(true);
        out.writeCount(stillResting);
        out.writeGolomb(ZigZag.encode(steps) - 1, book.wakingOrder(schema.xLane()));
        out.writeFlag(false);

        BitReader in = new BitReader().wrap(out.toByteArray());
        DeltaPredictor predictor = predictor(Baselines.newestOf(0b1110), history(drawn, i -> 0));
        QuantisedCodec.read(in, book, drawn, predictor, 0, new int[drawn.width()], 0);
        return in.failed();
    }
}
