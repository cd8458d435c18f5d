package dev.sidestep.netcode;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.sidestep.ecs.Game;
import dev.sidestep.ecs.SimComponent;
import java.io.IOException;
import java.lang.module.Configuration;
import java.lang.module.ModuleFinder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A game in a Java module that does not open its package. */
class ClosedModuleTest {
    private static ClassLoader loader;

    @BeforeAll
    static void compileAndLoad(@TempDir Path folder) throws IOException {
        Path descriptor = Files.writeString(folder.resolve("module-info.java"), "module closed {}");
        Path source = Files.writeString(folder.resolve("Fuel.java"), """
                package closed;
                import dev.sidestep.ecs.*;
                public final class Fuel extends SimComponent {
                    public static final Field LITRES = Field.integer("litres", 0, 9);
                    public record Order(int litres) {}
                }
                """);
        Path classes = folder.resolve("classes");
        String[] arguments = {
            "-proc:none",
            "--add-reads=closed=ALL-UNNAMED",
            "-cp",
            System.getProperty("java.class.path"),
            "-d",
            classes.toString(),
            descriptor.toString(),
            source.toString()
        };
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments))
                .isZero();

        ModuleLayer boot = ModuleLayer.boot();
        Configuration modules =
                boot.configuration().resolve(ModuleFinder.of(classes), ModuleFinder.of(), Set.of("closed"));
        ModuleLayer.Controller layer =
                ModuleLayer.defineModulesWithOneLoader(modules, List.of(boot), Game.class.getClassLoader());
        layer.addReads(layer.layer().findModule("closed").orElseThrow(), Game.class.getModule());
        loader = layer.layer().findLoader("closed");
    }

    @Test
    void itsComponentSaysWhatToDo() throws ClassNotFoundException {
        Class<? extends SimComponent> fuel = loader.loadClass("closed.Fuel").asSubclass(SimComponent.class);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Game.builder().components(fuel).build())
                .withMessage("cannot read Fuel.LITRES: declare the game's module as an open module");
    }

    @Test
    void soDoesItsMessage() throws ClassNotFoundException {
        Class<? extends Record> order = loader.loadClass("closed.Fuel$Order").asSubclass(Record.class);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> MessageTypes.builder().reliable(order))
                .withMessage("cannot read Order: declare the game's module as an open module");
    }
}
