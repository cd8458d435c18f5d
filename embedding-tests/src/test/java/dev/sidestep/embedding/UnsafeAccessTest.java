package dev.sidestep.embedding;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.sidestep.embedding.race.Entries;
import dev.sidestep.embedding.race.RaceClient;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Where a JVM keeps Agrona or Chronicle from Unsafe, the error names a flag, and that flag cures it. */
class UnsafeAccessTest {
    private static final String ALLOW = "--sun-misc-unsafe-memory-access=allow";
    private static final String EXPORT = "--add-exports=java.base/jdk.internal.misc=ALL-UNNAMED";

    @TempDir
    Path scratch;

    @Test
    void aJvmThatDeniesUnsafeIsToldToAllowIt() throws Exception {
        String newerJdk = System.getProperty("sidestep.newerJdk", "");
        assumeTrue(!newerJdk.isEmpty() || Runtime.version().feature() >= 23, "-Dsidestep.newerJdk names no JDK");
        Jvm newer = newerJdk.isEmpty() ? Jvm.plain() : Jvm.plain().withHome(Path.of(newerJdk));
        Jvm denying = newer.withFlag("--sun-misc-unsafe-memory-access=deny");

        assertCures(ALLOW, denying, "server", "client", "controls");
    }

    @Test
    void aGameWithAgrona2IsToldWhatToExport() throws Exception {
        Jvm jvm = Jvm.plain()
                .without("agrona-")
                .withFirst(List.of(Path.of("target/agrona-2/agrona.jar").toAbsolutePath()));

        assertCures(EXPORT, jvm, "server", "client", "controls");
    }

    private void assertCures(String flag, Jvm jvm, String... failingEntries) throws Exception {
        Jvm cured = jvm.withFlag(flag);
        assertThat(cured.raceOn(cured, scratch)).isEqualTo(RaceClient.FINISHED);

        // A class fails to load in one way the first time, and in another after that.
        for (String entry : failingEntries) {
            assertThat(jvm.run(scratch, Entries.class, entry, entry))
                    .as(entry)
                    .hasSize(2)
                    .allSatisfy(error -> assertThat(error).contains("start Java with " + flag));
        }
        assertThat(jvm.run(scratch, Entries.class, "simulation", "rollback-check", "key", "replay"))
                .containsExactly("ok", "ok", "ok", "GOLD", "ok");
        assertThat(Files.readString(Path.of("../docs/building.md"))).contains(flag);
    }
}
