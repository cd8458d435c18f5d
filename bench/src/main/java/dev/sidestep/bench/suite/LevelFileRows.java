package dev.sidestep.bench.suite;

import dev.sidestep.bench.files.TerrainFiles;
import dev.sidestep.bench.server.Heap;
import dev.sidestep.levelfiles.LevelFile;
import dev.sidestep.movement.ArenaRules;
import dev.sidestep.movement.level.Level;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.lang.ref.Reference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The rows about reading level files. Times are the reading thread's processor time. */
final class LevelFileRows {
    private static final int WARM_UP_ROUNDS = 3;
    private static final int ROUNDS = 7;

    private final Results results;

    LevelFileRows(Results results) {
        this.results = results;
    }

    void load() {
        Suite.progress("Reading level files");
        try {
            Path folder = Files.createTempDirectory("sidestep-bench");
            // The larger goes first, since a few rounds of the smaller would not warm the compiler.
            for (int triangles : new int[] {1_000_000, 100_000}) {
                TerrainFiles terrain = new TerrainFiles(triangles);
                String size = " of " + Results.number(triangles) + " triangles";
                Path gltf = terrain.writeGltf(folder, true);
                Level level = read(gltf);
                addRow("Reading glTF" + size, () -> read(gltf));
                Path obj = terrain.writeObj(folder);
                addRow("Reading OBJ" + size, () -> read(obj));
                Path unmarked = terrain.writeGltf(folder, false);
                addRow("Reading glTF" + size + " and finding spawn points", () -> read(unmarked));
                addRow(
                        "Indexing a level" + size,
                        () -> ArenaRules.builder(level).build());
            }
            try (Stream<Path> files = Files.list(folder)) {
                for (Path file : files.toList()) {
                    Files.delete(file);
                }
            }
            Files.delete(folder);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Level read(Path file) {
        try {
            return LevelFile.read(file, LevelFile.UNITS_PER_METRE).level();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void addRow(String name, Supplier<Object> step) {
        double[] millis = new double[ROUNDS];
        for (int round = -WARM_UP_ROUNDS; round < ROUNDS; round++) {
            long startNs = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
            Object unused = step.get();
            millis[Math.max(round, 0)] =
                    (ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - startNs) / 1e6;
        }
        long bytesBefore = Heap.usedBytes();
        Object kept = step.get();
        try {
            double megabytes = (Heap.usedBytes() - bytesBefore) / 1e6;
            results.add(name + ": ms", Figure.of(millis), null, Results.number(megabytes) + " MB kept");
        } finally {
            Reference.reachabilityFence(kept);
        }
    }
}
