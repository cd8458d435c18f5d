package dev.sidestep.levelfiles.internal.floor;

import dev.sidestep.levelfiles.internal.scene.Bounds;
import dev.sidestep.levelfiles.internal.scene.Vector;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Samples that are joined by walking. */
final class Region {
    final List<FloorSample> samples;
    final double meanZ;

    /** How much there is to walk around or over within its outline. A level, convex and empty floor has nothing. */
    final long features;

    /** It has walls and a ceiling, unlike the ground under a floating arena. */
    final boolean isIndoors;

    private Region(List<FloorSample> samples) {
        this.samples = samples;
        meanZ = samples.stream()
                .mapToDouble(sample -> sample.feet.z())
                .average()
                .orElseThrow();
        Bounds bounds = new Bounds();
        samples.forEach(sample -> bounds.add(new Vector(sample.column, sample.row, 0)));
        long outline = 2 * (long) (bounds.size().x() + bounds.size().y() + 2);
        features = samples.stream()
                        .mapToLong(sample -> sample.edges() + (sample.isAtRise() ? 1 : 0))
                        .sum()
                - outline;
        isIndoors = mostly(sample -> Double.isFinite(sample.headroom))
                && samples.stream().anyMatch(sample -> sample.walls > 0);
    }

    /** The region of each sample. */
    static Map<FloorSample, Region> of(List<FloorSample> all) {
        Map<FloorSample, Region> regions = new LinkedHashMap<>();
        for (FloorSample seed : all) {
            if (!regions.containsKey(seed)) {
                Region region = new Region(reachedFrom(seed));
                region.samples.forEach(sample -> regions.put(sample, region));
            }
        }
        return regions;
    }

    private static List<FloorSample> reachedFrom(FloorSample seed) {
        List<FloorSample> reached = new ArrayList<>(List.of(seed));
        Set<FloorSample> seen = new HashSet<>(reached);
        for (int i = 0; i < reached.size(); i++) {
            for (FloorSample next : reached.get(i).neighbours) {
                if (seen.add(next)) {
                    reached.add(next);
                }
            }
        }
        return reached;
    }

    boolean mostly(Predicate<FloorSample> test) {
        return 2 * samples.stream().filter(test).count() > samples.size();
    }
}
