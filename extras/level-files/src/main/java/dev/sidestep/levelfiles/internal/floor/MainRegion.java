package dev.sidestep.levelfiles.internal.floor;

import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Picks the region that a level is played in: the largest, with little weight on roofs and none on the insides of solids. Real
 * meshes are wound either way, so normals cannot tell inside from outside, and heuristics do.
 */
final class MainRegion {
    /** An empty box lower than this is a slab and not a room. Blender's default cube is 64 high. */
    private static final double MIN_ROOM_HEIGHT_UNITS = 72;

    /** What a featureless floor counts for. It is often a backdrop, or the bottom of a sky box. */
    private static final double BARE_WEIGHT = 0.1;

    private static final double ROOF_WEIGHT = 0.02;

    /** A roof has rooms under at least this share of it. The rest may be over walls and rock. */
    private static final double MIN_ROOF_SHARE = 0.25;

    private final Map<FloorSample, Region> regionOf;
    private final Set<Region> solids = new HashSet<>();

    private MainRegion(List<FloorSample> samples) {
        regionOf = Region.of(samples);
    }

    static List<FloorSample> of(List<FloorSample> samples) {
        return new MainRegion(samples).pick();
    }

    private List<FloorSample> pick() {
        List<Region> topDown = regionOf.values().stream()
                .distinct()
                .sorted(Comparator.comparingDouble(region -> -region.meanZ))
                .toList();
        for (Region region : topDown) {
            if (isInsideSolid(region)) {
                solids.add(region);
            }
        }
        List<FloorSample> best = List.of();
        double bestScore = 0;
        for (Region region : topDown) {
            double score = region.samples.size()
                    * (region.features > 0 ? 1 : BARE_WEIGHT)
                    * (isRoof(region) ? ROOF_WEIGHT : 1);
            if (score > bestScore && !solids.contains(region)) {
                best = region.samples;
                bestScore = score;
            }
        }
        return best;
    }

    /**
     * If only a surface of no thickness parts this floor from the one above, then either this is the inside of a solid or that is a
     * roof. The one with more walls and slopes is taken to be meant for walking.
     */
    private boolean isInsideSolid(Region region) {
        List<FloorSample> tops = region.samples.stream()
                .flatMap(sample -> Stream.ofNullable(sample.onCeiling))
                .filter(top -> isOpenAndNotIn(region, top))
                .toList();
        if (2 * tops.size() <= region.samples.size()) {
            return false;
        }
        boolean isLid = region.features == 0
                && region.mostly(sample -> sample.below != null && sample.equals(sample.below.onCeiling));
        return isLid
                || region.mostly(sample -> sample.headroom < MIN_ROOM_HEIGHT_UNITS)
                || thingsOn(tops) > region.features;
    }

    /**
     * Counts walls and slopes. Slopes count only if the tops are one region: scattered ones are the outsides of vaulted
     * ceilings.
     */
    private long thingsOn(List<FloorSample> tops) {
        Map<Region, Long> sizes = tops.stream().collect(Collectors.groupingBy(this::regionOf, Collectors.counting()));
        boolean isOneSheet = Collections.max(sizes.values()) > 0.9 * tops.size();
        return tops.stream()
                .mapToLong(top -> top.walls + (isOneSheet && top.isAtRise() ? 1 : 0))
                .sum();
    }

    private boolean isRoof(Region region) {
        long overRooms = region.samples.stream()
                .filter(sample -> Double.isInfinite(sample.headroom))
                .filter(sample -> Stream.iterate(sample.below, Objects::nonNull, under -> under.below)
                        .anyMatch(under -> isOpenAndNotIn(region, under) && regionOf(under).isIndoors))
                .count();
        return overRooms >= MIN_ROOF_SHARE * region.samples.size();
    }

    private boolean isOpenAndNotIn(Region own, FloorSample sample) {
        return !regionOf(sample).equals(own) && !solids.contains(regionOf(sample));
    }

    private Region regionOf(FloorSample sample) {
        return Objects.requireNonNull(regionOf.get(sample));
    }
}
