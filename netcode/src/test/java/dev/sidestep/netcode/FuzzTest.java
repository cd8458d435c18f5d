package dev.sidestep.netcode;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class FuzzTest {
    static Set<String> targets() {
        return Fuzz.TARGETS.keySet();
    }

    @ParameterizedTest
    @MethodSource("targets")
    void aTargetGetsThroughWithItsSeedsAndNotWithNonsense(String name) throws IOException {
        Fuzz.Target target = Fuzz.TARGETS.get(name);
        for (byte[] seed : target.seeds()) {
            assertThat(target.accepts(seed)).isTrue();
        }
        assertThat(target.accepts(new byte[] {1, 2, 3})).isFalse();
    }
}
