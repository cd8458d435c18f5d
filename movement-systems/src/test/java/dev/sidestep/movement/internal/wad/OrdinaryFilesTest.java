package dev.sidestep.movement.internal.wad;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidestep.ecs.Fixed;
import dev.sidestep.movement.ArenaRules;
import dev.sidestep.movement.Damage;
import dev.sidestep.movement.DoomRules;
import dev.sidestep.movement.level.Level;
import dev.sidestep.movement.level.Sector;
import dev.sidestep.movement.wad.DemoTrace;
import dev.sidestep.movement.wad.Wad;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Files that real editors and engines saved, from the folder {@code more} beside the traces. */
@EnabledIfSystemProperty(named = ConformanceTest.FOLDER_PROPERTY, matches = ".+")
@EnabledIfSystemProperty(named = RealMapsTest.FOLDER_PROPERTY, matches = ".+")
class OrdinaryFilesTest {
    private final Path more =
            Path.of(System.getProperty(ConformanceTest.FOLDER_PROPERTY)).resolveSibling("more");
    private final Path games = Path.of(System.getProperty(RealMapsTest.FOLDER_PROPERTY));

    @Test
    void aPausedDemoEndsWhereDsdaDoomEndsIt() throws IOException {
        DemoTrace trace = DemoTrace.read(more.resolve("pause.lmp"), Wad.read(games.resolve("freedoom2.wad")), "MAP01");
        StringBuilder rows = new StringBuilder();
        trace.writeStates(1, rows);

        assertThat(rows.toString().lines()).last().asString().matches("\\d+,-9888713,.*");
        assertThat(trace.warnings()).isEmpty();
    }

    @Test
    void aDeathmatchDemoIsWarnedOf() throws IOException {
        DemoTrace trace = DemoTrace.read(more.resolve("demo3_dm.lmp"), Wad.read(games.resolve("freedm.wad")), "MAP18");

        assertThat(trace.warnings()).singleElement().asString().startsWith("deathmatch starts are not simulated");
    }

    @Test
    void boomDoorsStandOpen() throws IOException {
        assertOpen(Wad.read(more.resolve("boom-door-entry020.wad")).level("MAP01"), 22);
        assertOpen(Wad.read(games.resolve("freedoom1.wad")).level("E3M7"), 167);
    }

    @ParameterizedTest
    @CsvSource({"sideless-line-entry039.wad, MAP17", "dm03-xnod.wad, MAP03", "dm03-znod.wad, MAP03"})
    void theMapPlays(String file, String map) throws IOException {
        Level level = Wad.read(more.resolve(file)).level(map);

        Damage.assertPlayable(ArenaRules.builder(level).build());
        Damage.assertPlayable(DoomRules.builder(level).build());
    }

    private static void assertOpen(Level level, int number) {
        Sector door = level.sectors().get(number);
        assertThat(door.ceiling() - door.floor()).isGreaterThanOrEqualTo(Fixed.of(56));
    }
}
