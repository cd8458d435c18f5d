package dev.sidestep.movement.internal.wad;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** Holds the Doom rules to traces recorded from a real engine, in the folder that a system property names. */
@EnabledIfSystemProperty(named = ConformanceTest.FOLDER_PROPERTY, matches = ".+")
class ConformanceTest {
    static final String FOLDER_PROPERTY = "sidestep.doom.traces";

    private final Path folder = Path.of(System.getProperty(FOLDER_PROPERTY));

    /** The columns of index.tsv are case, map_file, map_name, tics, players, demo and traces. */
    @TestFactory
    Stream<DynamicTest> everyColumnOfEveryTicMatches() throws IOException {
        List<String> index = Files.readAllLines(folder.resolve("index.tsv"));
        assertThat(index).hasSizeGreaterThan(1);
        return index.stream()
                .skip(1)
                .map(row -> row.split("\t", -1))
                .map(row -> DynamicTest.dynamicTest(row[0], () -> check(row)));
    }

    private void check(String[] row) throws IOException {
        WadMap map = WadFile.read(folder.resolve(row[1])).map(row[2]);
        Demo demo = Demo.read(folder.resolve(row[5]));
        String[] traces = row[6].split(",", -1);
        assertThat(demo.players()).hasSameSizeAs(traces);
        for (int i = 0; i < traces.length; i++) {
            StringBuilder states = new StringBuilder();
            TraceWriter.writeStates(map, demo, demo.players().get(i), states);
            assertSameRows(states, traces[i]);
        }
        String crossingsFile = row[0] + ".cross.csv";
        if (Files.exists(folder.resolve(crossingsFile))) {
            StringBuilder crossings = new StringBuilder();
            TraceWriter.writeCrossings(map, demo, 1, crossings);
            assertSameRows(crossings, crossingsFile);
        }
    }

    private void assertSameRows(StringBuilder actual, String file) throws IOException {
        List<String> rows = actual.toString().lines().toList();
        List<String> expected = read(file).lines().toList();
        for (int i = 0; i < Math.min(rows.size(), expected.size()); i++) {
            assertThat(rows.get(i)).as(file).isEqualTo(expected.get(i));
        }
        assertThat(rows.size()).as("rows of " + file).isEqualTo(expected.size());
    }

    private String read(String file) throws IOException {
        try (InputStream raw = Files.newInputStream(folder.resolve(file));
                InputStream text = file.endsWith(".gz") ? new GZIPInputStream(raw) : raw) {
            return new String(text.readAllBytes(), StandardCharsets.US_ASCII);
        }
    }
}
