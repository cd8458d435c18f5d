package dev.sidestep.embedding;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidestep.embedding.guest.Host;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ModulePathTest {
    private static final Path GUEST = Path.of("src/test/java/dev/sidestep/embedding/guest");

    /** The declaration in docs/building.md, and what the host needs to watch the JVM. */
    private static final String DECLARATION = """
            open module game {
                requires dev.sidestep.ecs;
                requires dev.sidestep.movement;
                requires dev.sidestep.netcode;
                requires artemis.odb;
                requires org.slf4j;
                requires java.management;
                requires jdk.unsupported;

                requires chronicle.core;
            }
            """;

    @Test
    void aNamedModulePlaysWithNoFlags(@TempDir Path scratch) throws Exception {
        Path classes = scratch.resolve("classes");
        int status = ToolProvider.getSystemJavaCompiler()
                .run(
                        null,
                        null,
                        null,
                        "--module-path=" + Library.runtimePath(),
                        "-d",
                        classes.toString(),
                        Files.writeString(scratch.resolve("module-info.java"), DECLARATION)
                                .toString(),
                        GUEST.resolve("Host.java").toString(),
                        GUEST.resolve("Matches.java").toString());
        assertThat(status).isZero();

        Visit visit = Visit.run(
                scratch,
                List.of("--module-path=" + Library.runtimePath(classes), "--module=game/" + Host.class.getName()));

        assertThat(visit.files()).containsExactly(Host.RECORDING);
    }
}
