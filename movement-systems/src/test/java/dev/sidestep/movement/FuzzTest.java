package dev.sidestep.movement;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class FuzzTest {
    @ParameterizedTest
    @EnumSource
    void aTargetPlaysItsSeedsAndRefusesNonsense(Fuzz target) throws IOException {
        for (byte[] seed : target.seeds()) {
            assertThat(target.accepts(seed)).isTrue();
        }
        assertThat(target.accepts(new byte[] {1, 2, 3})).isFalse();
    }
}
