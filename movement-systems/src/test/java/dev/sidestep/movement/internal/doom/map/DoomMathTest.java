package dev.sidestep.movement.internal.doom.map;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidestep.ecs.Angle;
import dev.sidestep.ecs.Fixed;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class DoomMathTest {
    @Test
    void tablesMatchTheOriginalsToTheBit() throws NoSuchAlgorithmException {
        assertThat(sha256(DoomMath.sineTable()))
                .isEqualTo("a2a1181edd988c7f3f8220c8ffa82801d7c3bbf7ca9564551e90d877728a2ebb");
        assertThat(sha256(DoomMath.arctangentTable()))
                .isEqualTo("ba4346ce3ac3dcb24c460bcf0ed98d3f8351203ca3bcc1dec1cb822f9dee7e11");
    }

    @Test
    void productsRoundDownAndQuotientsTowardZero() {
        assertThat(DoomMath.mul(-1, 1)).isEqualTo(-1);
        assertThat(DoomMath.mul(1, 1)).isZero();
        assertThat(DoomMath.div(-1, 3 * Fixed.ONE)).isZero();
    }

    @Test
    void quotientsSaturateEarly() {
        assertThat(DoomMath.div(16383, 1)).isEqualTo(16383 * Fixed.ONE);
        assertThat(DoomMath.div(16384, 1)).isEqualTo(Integer.MAX_VALUE);
        assertThat(DoomMath.div(16384, -1)).isEqualTo(Integer.MIN_VALUE);
        assertThat(DoomMath.div(0, 0)).isEqualTo(Integer.MAX_VALUE);
        assertThat(DoomMath.div(Integer.MIN_VALUE, 0)).isEqualTo(Integer.MIN_VALUE);
    }

    @Test
    void tinyVectorsPointDiagonallyAndHugeOnesOverflow() {
        assertThat(DoomMath.direction(0, 0)).isZero();
        assertThat(DoomMath.direction(511, 1)).isEqualTo(Angle.QUARTER / 2);
        assertThat(DoomMath.direction(9000 * Fixed.ONE, 8192 * Fixed.ONE)).isZero();
    }

    @Property(seed = "1")
    void directionsOfOrdinaryVectorsAreNearlyTrue(
            @ForAll @IntRange(min = -4000, max = 4000) int x, @ForAll @IntRange(min = -4000, max = 4000) int y) {
        Assume.that(x != 0 || y != 0);
        int error = DoomMath.direction(x * Fixed.ONE, y * Fixed.ONE) - Angle.toward(x, y);
        assertThat(Angle.toDegrees(error)).isBetween(-0.03, 0.03);
    }

    @Test
    void theThreeSideTestsDisagreeCloseToALine() {
        int dx = 3 * Fixed.ONE;
        int dy = Fixed.ONE;
        // Both products round down to 0, so only the signs can tell that (1, 0) is to the right.
        assertThat(Sides.behindLine(1, 0, 0, 0, dx, dy)).isTrue();
        assertThat(Sides.behindLine(1, 0, 0, 0, -dx, dy)).isTrue();
        assertThat(Sides.behindPartition(1, 0, 0, 0, -dx, dy)).isFalse();
        assertThat(Sides.behindPartition(Fixed.ONE, 0, 0, 0, dx, dy)).isFalse();
        // The ray test puts (1u, 0) behind, across from a point well to the right.
        assertThat(Sides.raySeparates(Fixed.ONE, 0, 0, -Fixed.ONE, 0, 0, dx, 255))
                .isTrue();
    }

    @Property(seed = "5", tries = 2000)
    void aLineSeparatesThePointsThatItsTestPutsOnDifferentSides(
            @ForAll int x0,
            @ForAll int y0,
            @ForAll int x1,
            @ForAll int y1,
            @ForAll int ax,
            @ForAll int ay,
            @ForAll @IntRange(min = -3, max = 3) int unitsX,
            @ForAll @IntRange(min = -3, max = 3) int unitsY) {
        int dx = unitsX * Fixed.ONE;
        int dy = unitsY * Fixed.ONE;
        assertThat(Sides.lineSeparates(x0, y0, x1, y1, ax, ay, dx, dy))
                .isEqualTo(Sides.behindLine(x0, y0, ax, ay, dx, dy) != Sides.behindLine(x1, y1, ax, ay, dx, dy));
    }

    private static String sha256(int[] table) throws NoSuchAlgorithmException {
        ByteBuffer bytes = ByteBuffer.allocate(table.length * Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        bytes.asIntBuffer().put(table);
        return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(bytes.array()));
    }
}
