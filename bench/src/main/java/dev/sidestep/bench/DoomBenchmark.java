package dev.sidestep.bench;

import dev.sidestep.ecs.SavedState;
import dev.sidestep.movement.internal.wad.Demo;
import dev.sidestep.movement.internal.wad.DemoPlayback;
import dev.sidestep.movement.internal.wad.WadFile;
import dev.sidestep.movement.internal.wad.WadMap;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/**
 * Nanoseconds a player-tic: Doom demos played in turn through whole ticks of a simulation, with the setting of inputs
 * included.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(1)
public class DoomBenchmark {
    private static final int PLAYER_TICS = 1000;

    private record Case(DemoPlayback playback, SavedState start, int players) {}

    /** A folder with an index.tsv: a header, then rows of case, map file, map name, tics, players and demo file. */
    @Param("traces")
    public String folder = "";

    /** A regular expression for the names of the cases; by default those of one player on a Freedoom or FreeDM map. */
    @Param("freed[a-z0-9]+_[a-z0-9]+")
    public String cases = "";

    private final List<Case> loaded = new ArrayList<>();
    private int current;
    private int playerTicsInHand;

    /** Loads the cases. */
    @Setup
    public void load() throws IOException {
        Path root = Path.of(folder);
        Path index = root.resolve("index.tsv");
        if (!Files.exists(index)) {
            throw new IllegalArgumentException("there is no " + index + "; name a folder of cases with -p folder=DIR");
        }
        for (String row : Files.readAllLines(index).stream().skip(1).toList()) {
            String[] columns = row.split("\t", -1);
            if (columns[0].matches(cases)) {
                WadMap map = WadFile.read(root.resolve(columns[1])).map(columns[2]);
                Demo demo = Demo.read(root.resolve(columns[5]));
                DemoPlayback playback = DemoPlayback.start(map, demo);
                loaded.add(new Case(
                        playback, playback.simulation().save(), demo.players().size()));
            }
        }
        if (loaded.isEmpty()) {
            throw new IllegalArgumentException("no case in " + index + " matches " + cases);
        }
    }

    /** Takes a thousand player-tics. */
    @Benchmark
    @OperationsPerInvocation(PLAYER_TICS)
    public void playerTics(Allocation allocation) {
        allocation.begin();
        for (int i = 0; i < PLAYER_TICS; i++) {
            playerTic();
        }
        allocation.end();
    }

    /** A tic of several players pays for as many calls. */
    private void playerTic() {
        while (playerTicsInHand == 0) {
            Case playing = loaded.get(current);
            if (playing.playback.advance()) {
                playerTicsInHand = playing.players;
            } else {
                playing.playback.simulation().restore(playing.start);
                current = (current + 1) % loaded.size();
            }
        }
        playerTicsInHand--;
    }
}
