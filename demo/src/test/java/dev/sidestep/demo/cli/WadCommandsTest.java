package dev.sidestep.demo.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WadCommandsTest {
    @TempDir
    Path folder;

    private Path wad;
    private Path demo;

    @BeforeEach
    void writeFiles() throws IOException {
        wad = DoomFiles.room(folder.resolve("my room.wad"), DoomFiles.PLAYER_START, 60);
        demo = DoomFiles.run(folder.resolve("run.lmp"), 5);
    }

    @Test
    void traceHasARowForTheSpawnAndEachTic() {
        Outcome trace = Outcome.of("trace --wad", wad, "--demo", demo);

        assertThat(trace.status()).as(trace.err()).isZero();
        // A thrust of 50 x 2,048 along Doom's table, whose east is a hair to the north; then friction of 29/32.
        assertThat(trace.out().lines())
                .hasSize(7)
                .startsWith(
                        "tic,x,y,z,momx,momy,momz,angle",
                        "0,3932160,3932160,0,0,0,0,0",
                        "1,4034558,3932199,0,92798,35,0,0");
    }

    @Test
    void traceCanListCrossingsInstead() {
        assertThat(Outcome.of("trace --crossings --map map07 --wad", wad, "--demo", demo))
                .isEqualTo(new Outcome(0, "tic,line,side\n4,4,0\n", ""));
    }

    @Test
    void traceWarnsOnStandardErrorAndGoesOn() throws IOException {
        String rows = Outcome.of("trace --wad", wad, "--demo", demo).out();
        byte[] deathmatch = Files.readAllBytes(demo);
        deathmatch[4] = 1;

        Outcome trace = Outcome.of("trace --wad", wad, "--demo", Files.write(demo, deathmatch));

        assertThat(trace.status()).isZero();
        assertThat(trace.out()).isEqualTo(rows);
        assertThat(trace.err().lines()).singleElement().asString().startsWith("warning: " + demo + ": deathmatch");
    }

    @ParameterizedTest
    @ValueSource(strings = {"arena", "doom"})
    void aMatchIsPlayedOnTheFirstMap(String rules) {
        String match = "match --json --no-contact --clients 2 --seconds 2 --rtt 80 --rules " + rules;
        Outcome report = Outcome.of(match, "--wad", wad);

        assertThat(report.number("connected")).isEqualTo(2);
        report.assertPlayed(0);
        assertThat(report.number("corrections")).isZero();
        assertThat(report.text("stateHash")).isNotEqualTo(Outcome.of(match).text("stateHash"));
    }

    @Test
    void aBadFileIsNamed() throws IOException {
        Path text = Files.writeString(folder.resolve("notes.txt"), "neither a WAD nor a demo");
        Path missing = folder.resolve("missing");

        Outcome.of("match --wad", text).assertFailed(1, text, "not a WAD");
        Outcome.of("server --port 0 --wad", missing).assertFailed(1, missing);
        Outcome.of("match --wad", folder).assertFailed(1, folder);
        Outcome.of("trace --wad", wad, "--demo", text).assertFailed(1, text, "version");
        Outcome.of("trace --wad", wad, "--demo", missing).assertFailed(1, missing);
    }

    @Test
    void whatAFileLacksIsNamedWithWhatItHas() {
        Outcome.of("match --map E1M1 --wad", wad).assertFailed(1, wad, "E1M1", "MAP07");
        Outcome.of("trace --player 2 --wad", wad, "--demo", demo).assertFailed(1, demo, "no player 2", "[1]");
    }

    @Test
    void aStartOutsideTheWallsIsPassedOver() throws IOException {
        Path stray = DoomFiles.room(folder.resolve("stray.wad"), DoomFiles.PLAYER_START, 500, 60);

        assertThat(Outcome.of("match --json --no-contact --clients 2 --seconds 1 --wad", stray)
                        .number("connected"))
                .isEqualTo(2);
    }

    @Test
    void aMapNeedsSomewhereToSpawn() throws IOException {
        Path barrel = DoomFiles.room(folder.resolve("barrel.wad"), DoomFiles.BARREL, 30);
        Path outside = DoomFiles.room(folder.resolve("outside.wad"), DoomFiles.PLAYER_START, 500);

        Outcome.of("match --wad", barrel).assertFailed(1, barrel, "MAP07", "no spawn point");
        Outcome.of("match --wad", outside).assertFailed(1, outside, "MAP07", "spawn point");
    }
}
