package dev.sidestep.netcode.internal.wire;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

class BitsTest {
    @Property(seed = "1")
    void everyCodeReadsBackAtEveryAlignment(
            @ForAll @Size(max = 20) List<Long> values, @ForAll @IntRange(max = 31) int order) {
        BitWriter out = new BitWriter();
        for (long value : values) {
            out.write(value, 2 * order + 2);
            out.writeGolomb((int) value, order);
            out.writeSigned((int) value);
        }
        BitReader in = new BitReader().wrap(out.toByteArray());
        for (long value : values) {
            assertThat(in.read(2 * order + 2)).isEqualTo(value & (-1L >>> (62 - 2 * order)));
            assertThat(in.readGolomb(order)).isEqualTo((int) value);
            assertThat(in.readSigned()).isEqualTo((int) value);
        }
        assertThat(in.isAtEnd()).isTrue();
    }

    @Property(seed = "2")
    void copiedAndTruncatedBitsAreThoseWritten(
            @ForAll @Size(max = 40) byte[] bytes, @ForAll @IntRange(max = 64) int bitsBefore) {
        BitWriter source = new BitWriter();
        source.write(-1, bitsBefore);
        source.writeBytes(bytes);
        BitWriter copy = new BitWriter();
        copy.write(-1, 50);
        copy.write(-1, bitsBefore);
        copy.truncate(3);
        copy.copy(source);
        copy.write(0, 9);

        BitReader actual = new BitReader().wrap(copy.toByteArray());
        assertThat(actual.read(3)).isEqualTo(7);
        assertThat(Long.bitCount(actual.read(bitsBefore))).isEqualTo(bitsBefore);
        assertThat(actual.readBytes()).isEqualTo(bytes);
        assertThat(actual.read(9)).isZero();
        assertThat(actual.isAtEnd()).isTrue();
    }

    @Property(seed = "3")
    void readingOnPastAnyBytesFailsWithoutThrowing(@ForAll @Size(max = 40) byte[] bytes) {
        BitReader in = new BitReader().wrap(bytes);
        for (int i = 0; i < 200; i++) {
            in.readSigned();
            in.readGolomb(i % 32);
            assertThat(in.readBytes().length).isLessThanOrEqualTo(bytes.length);
        }
        assertThat(in.failed()).isTrue();
    }

    @Example
    void bitsFillEachByteFromItsLowEnd() {
        BitWriter out = new BitWriter();
        out.writeFlag(true);
        out.writeCount(4);
        out.writeSigned(3);

        assertThat(out.toByteArray()).containsExactly(0b0101_1001, 0b0010_0001);
    }
}
