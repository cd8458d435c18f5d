package dev.sidestep.ecs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.math.BigInteger;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;

class FixedTest {
    @Property(seed = "1")
    void productsRoundToNearestAndMirror(
            @ForAll @IntRange(min = -8_000_000, max = 8_000_000) int a,
            @ForAll @IntRange(min = -8_000_000, max = 8_000_000) int b) {
        assertThat((double) Fixed.mul(a, b)).isCloseTo((double) a * b / Fixed.ONE, within(0.5));
        assertThat(Fixed.mul(-a, b)).isEqualTo(-Fixed.mul(a, b));
    }

    @Property(seed = "2")
    void squareRootsAreExactAroundPerfectSquares(@ForAll @LongRange(min = 1, max = 3_037_000_499L) long root) {
        assertThat(Fixed.sqrt(root * root)).isEqualTo(root);
        assertThat(Fixed.sqrt(root * root - 1)).isEqualTo(root - 1);
    }

    @Property(seed = "3")
    void squareRootsRoundDown(@ForAll @LongRange(min = 0) long value) {
        assertThat(Fixed.sqrt(value)).isEqualTo(BigInteger.valueOf(value).sqrt().longValueExact());
    }

    @Example
    void resultsTooLargeSaturate() {
        assertThat(Fixed.div(Fixed.of(3), Fixed.of(-2))).isEqualTo(Fixed.of(-1.5));
        assertThat(Fixed.div(Fixed.of(-30_000), 1)).isEqualTo(Integer.MIN_VALUE);
        assertThat(Fixed.length(Fixed.of(3), Fixed.of(-4))).isEqualTo(Fixed.of(5));
        assertThat(Fixed.length(Integer.MIN_VALUE, Integer.MIN_VALUE)).isEqualTo(Integer.MAX_VALUE);
    }

    @Example
    void aSettingOutOfRangeIsRefused() {
        assertThatThrownBy(() -> Fixed.of(32768)).hasMessageContaining("32768.0 is outside");
        assertThatThrownBy(() -> Fixed.of(Double.NaN)).hasMessageContaining("NaN");
    }

    @Property(seed = "4")
    void sinesAreWithinOneBitAndSymmetric(@ForAll int angle) {
        double exact = Math.sin(Math.toRadians(Angle.toDegrees(angle))) * Fixed.ONE;
        assertThat((double) Angle.sin(angle)).isCloseTo(exact, within(1.0));
        assertThat(Angle.sin(-angle)).isEqualTo(-Angle.sin(angle));
        assertThat(Angle.cos(-angle)).isEqualTo(Angle.cos(angle));
    }

    @Example
    void anglesWrap() {
        assertThat(Angle.ofDegrees(450)).isEqualTo(Angle.QUARTER);
        assertThat(Angle.toward(-5, 0)).isEqualTo(Angle.HALF);
        assertThat(Angle.toward(0, -5)).isEqualTo(Angle.ofDegrees(270));
    }

    @Example
    void radiansOfAnySizeBecomeAnAngle() {
        assertThat(Angle.ofRadians(Math.PI / 2)).isEqualTo(Angle.QUARTER);
        assertThat(Angle.ofRadians(-Math.PI)).isEqualTo(Angle.HALF);
        assertThat(Angle.ofRadians(-4.5 * Math.PI)).isEqualTo(-Angle.QUARTER);
    }
}
