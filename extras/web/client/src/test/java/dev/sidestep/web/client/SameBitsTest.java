package dev.sidestep.web.client;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidestep.web.client.probe.Probes;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the same code on this JVM and in Chromium. */
class SameBitsTest {
    private static ProbePage page;

    @BeforeAll
    static void load(@TempDir Path folder) throws Exception {
        page = new ProbePage(folder);
    }

    @AfterAll
    static void close() {
        if (page != null) {
            page.close();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"arena", "mesh", "doom", "floats"})
    void everyTickHasTheSameHash(String game) {
        List<String> expected = Probes.run(game);
        List<String> hashes = page.run(game);

        assertThat(expected).hasSize(Probes.TICKS).doesNotHaveDuplicates();
        assertThat(hashes).hasSameSizeAs(expected);
        for (int tick = 0; tick < Probes.TICKS; tick++) {
            assertThat(hashes.get(tick)).as("tick %d", tick).isEqualTo(expected.get(tick));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"arithmetic", "exceptions", "containers", "library", "declarations", "cryptography"})
    void theLanguageAndTheSeamsGiveTheSameAnswers(String probe) {
        assertThat(page.run(probe)).isNotEmpty().containsExactlyElementsOf(Probes.run(probe));
    }
}
