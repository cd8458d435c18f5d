package dev.sidestep.demo.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import org.junit.jupiter.api.Test;

class ArgumentsTest {
    private static final String[] AS_JAVA_READ_THEM = {"play", "", "--name", "Zo\uFFFD\uFFFD"};

    @Test
    void lettersThatAnAsciiLocaleLostAreRestored() {
        assertThat(restoredFrom("java", "-jar", "sidestep.jar", "play", "", "--name", "Zoë"))
                .containsExactly("play", "", "--name", "Zoë");
    }

    @Test
    void argumentsThatCameFromElsewhereAreLeftAlone() {
        assertThat(restoredFrom("java", "@options")).isEqualTo(AS_JAVA_READ_THEM);
        assertThat(restoredFrom("java", "-Xmx1g", "@options", "--name", "Zoë")).isEqualTo(AS_JAVA_READ_THEM);
    }

    private static String[] restoredFrom(String... words) {
        return Arguments.restore(AS_JAVA_READ_THEM, (String.join("\0", words) + "\0").getBytes(StandardCharsets.UTF_8));
    }
}
