package dev.sidestep.bench.pass;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class MasksTest {
    private static final int[] EDGES = {
        Integer.MIN_VALUE, Integer.MIN_VALUE + 1, -2, -1, 0, 1, 2, Integer.MAX_VALUE - 1, Integer.MAX_VALUE
    };

    @Test
    void comparisonsHoldWhereADifferenceWouldOverflow() {
        for (int a : EDGES) {
            for (int b : EDGES) {
                assertThat(Masks.whenAbove(a, b)).as("%d > %d", a, b).isEqualTo(a > b ? -1 : 0);
                assertThat(Masks.whenNotZero(a ^ b)).as("%d != %d", a, b).isEqualTo(a != b ? -1 : 0);
            }
        }
    }
}
