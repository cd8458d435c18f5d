package dev.sidestep.embedding;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidestep.embedding.race.Entries;
import dev.sidestep.embedding.race.RaceClient;
import dev.sidestep.embedding.race.RaceReplay;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A game on a Java runtime that has only some of the JDK's modules. */
class LinkedRuntimeTest {
    private static final String MODULES = "java.management,jdk.crypto.ec,jdk.unsupported";

    @TempDir
    Path scratch;

    @Test
    void theModulesInTheManualAreEnough() throws Exception {
        assertThat(Files.readString(Path.of("../docs/building.md"))).contains("--add-modules " + MODULES + " ");
        Jvm linked = link(MODULES);

        assertThat(linked.raceOn(linked, scratch)).isEqualTo(RaceClient.FINISHED);
        assertThat(linked.run(scratch, RaceReplay.class)).containsExactly("GOLD");
    }

    @Test
    @EnabledForJreRange(maxVersion = 21, disabledReason = "X25519 is in java.base from Java 22")
    void anImageWithoutX25519IsToldItsModule() throws Exception {
        assertNamesTheModule(link(allBut("jdk.crypto.ec")), "jdk.crypto.ec");
    }

    @ParameterizedTest
    @ValueSource(strings = {"java.management", "jdk.unsupported"})
    void anyOtherMissingModuleIsNamedToo(String module) throws Exception {
        assertNamesTheModule(Jvm.plain().withFlag("--limit-modules=" + allBut(module)), module);
    }

    private void assertNamesTheModule(Jvm jvm, String module) throws Exception {
        assertThat(jvm.run(scratch, Entries.class, "server", "client"))
                .hasSize(2)
                .allSatisfy(error -> assertThat(error).contains("lacks the module " + module, "--add-modules"));
    }

    private static String allBut(String module) {
        return Stream.of(MODULES.split(",", -1))
                .filter(other -> !other.equals(module))
                .collect(Collectors.joining(","));
    }

    private Jvm link(String modules) throws Exception {
        Path image = scratch.resolve("image");
        new Program(
                        scratch.resolve("work"),
                        List.of(Program.jdkTool("jlink"), "--add-modules", modules, "--output", image.toString()))
                .finish();
        return Jvm.plain().withHome(image);
    }
}
