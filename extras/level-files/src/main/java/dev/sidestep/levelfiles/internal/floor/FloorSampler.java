package dev.sidestep.levelfiles.internal.floor;

import dev.sidestep.levelfiles.internal.scene.Vector;
import dev.sidestep.movement.level.Level;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Samples every walkable triangle on a square lattice, and links the samples that a body can walk between. */
final class FloorSampler {
    private static final double MIN_SPACING_UNITS = 16;

    // A large level gets a wider lattice, to stay near these.
    private static final double MAX_SAMPLES = 100_000;
    private static final double MAX_ROWS_SCANNED = 20_000_000;

    /** Wider than this, a step to the next sample could leave the range of fixed point. */
    private static final double MAX_SPACING_UNITS = 2048;

    /** Shifts the lattice off the round numbers where walls stand, as a share of its spacing. */
    private static final double OFFSET = 0.47;

    /** The cosine of 45 degrees, less a little for rounding. */
    private static final double MIN_NORMAL_Z = 0.707;

    private static final int[][] SIDES = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};

    private final BodyProbe probe;

    /** The samples over each point of the lattice, from the top down. */
    private final Map<Long, List<FloorSample>> stacks = new LinkedHashMap<>();

    private double floorArea;
    private double floorNorthToSouth;
    private double spacing;

    private FloorSampler(BodyProbe probe) {
        this.probe = probe;
    }

    static List<FloorSample> samplesOf(Level level, BodyProbe probe) {
        FloorSampler sampler = new FloorSampler(probe);
        Triangles.forEachSolid(level.meshes(), sampler::measure);
        sampler.spacing = Math.max(
                MIN_SPACING_UNITS,
                Math.max(Math.sqrt(sampler.floorArea / MAX_SAMPLES), sampler.floorNorthToSouth / MAX_ROWS_SCANNED));
        if (sampler.spacing > MAX_SPACING_UNITS) {
            return List.of();
        }
        Triangles.forEachSolid(level.meshes(), sampler::rasterise);
        sampler.stacks.replaceAll((key, stack) -> sampler.withHeadroom(stack));
        List<FloorSample> samples =
                sampler.stacks.values().stream().flatMap(List::stream).toList();
        samples.forEach(sampler::link);
        return samples;
    }

    private void measure(Vector a, Vector b, Vector c) {
        Vector normal = b.minus(a).cross(c.minus(a));
        if (isWalkable(normal)) {
            floorArea += Math.abs(normal.z()) / 2;
            floorNorthToSouth += Math.max(a.y(), Math.max(b.y(), c.y())) - Math.min(a.y(), Math.min(b.y(), c.y()));
        }
    }

    private void rasterise(Vector a, Vector b, Vector c) {
        Vector normal = b.minus(a).cross(c.minus(a));
        if (!isWalkable(normal)) {
            return;
        }
        double north = Math.max(a.y(), Math.max(b.y(), c.y()));
        for (int row = firstFrom(Math.min(a.y(), Math.min(b.y(), c.y()))); unitsOf(row) < north; row++) {
            double y = unitsOf(row);
            // The row crosses the two edges that meet at the corner which is alone on its side.
            boolean isASouth = a.y() <= y;
            boolean isBSouth = b.y() <= y;
            boolean isCSouth = c.y() <= y;
            double one = isASouth == isBSouth ? crossing(a, c, y) : crossing(a, b, y);
            double other = isBSouth == isCSouth ? crossing(a, c, y) : crossing(b, c, y);
            for (int column = firstFrom(Math.min(one, other)); unitsOf(column) <= Math.max(one, other); column++) {
                double x = unitsOf(column);
                double z = a.z() - (normal.x() * (x - a.x()) + normal.y() * (y - a.y())) / normal.z();
                stacks.computeIfAbsent(keyOf(column, row), unused -> new ArrayList<>(2))
                        .add(new FloorSample(column, row, new Vector(x, y, z)));
            }
        }
    }

    private List<FloorSample> withHeadroom(List<FloorSample> stack) {
        stack.sort(Comparator.comparingDouble(sample -> -sample.feet.z()));
        List<FloorSample> samples = new ArrayList<>(1);
        double lastZ = Double.POSITIVE_INFINITY;
        for (FloorSample sample : stack) {
            boolean isUnderAFloor = lastZ - sample.feet.z() < probe.height;
            lastZ = sample.feet.z();
            sample.headroom = isUnderAFloor ? 0 : probe.headroom(sample.feet);
            if (sample.headroom >= probe.height) {
                if (!samples.isEmpty()) {
                    FloorSample over = samples.get(samples.size() - 1);
                    over.below = sample;
                    sample.onCeiling = over.feet.z() - sample.feet.z() - sample.headroom < BodyProbe.SKIN ? over : null;
                }
                samples.add(sample);
            }
        }
        return samples;
    }

    private void link(FloorSample sample) {
        for (int[] side : SIDES) {
            FloorSample next = levelWith(sample, sample.column + side[0], sample.row + side[1]);
            if (next == null) {
                sample.walls +=
                        probe.canPass(sample.feet, sample.feet.plus(new Vector(side[0], side[1], 0).times(spacing)))
                                ? 0
                                : 1;
            } else if (!sample.neighbours.contains(next)) {
                if (next.edges() > 0
                        && probe.canPass(sample.feet, next.feet)
                        && probe.canPass(next.feet, sample.feet)) {
                    sample.neighbours.add(next);
                    next.neighbours.add(sample);
                } else {
                    sample.walls++;
                }
            }
        }
    }

    /** The highest sample over a point of the lattice that is within a step, or a walkable slope, of another. */
    private @Nullable FloorSample levelWith(FloorSample sample, int column, int row) {
        double reach = Math.max(probe.step, spacing) + BodyProbe.SKIN;
        for (FloorSample other : stacks.getOrDefault(keyOf(column, row), List.of())) {
            if (Math.abs(other.feet.z() - sample.feet.z()) <= reach) {
                return other;
            }
        }
        return null;
    }

    private static boolean isWalkable(Vector normal) {
        return Math.abs(normal.z()) > MIN_NORMAL_Z * normal.length();
    }

    private static double crossing(Vector from, Vector to, double y) {
        return from.x() + (to.x() - from.x()) * (y - from.y()) / (to.y() - from.y());
    }

    private int firstFrom(double units) {
        int index = (int) Math.floor(units / spacing - OFFSET);
        return unitsOf(index) < units ? index + 1 : index;
    }

    private double unitsOf(int index) {
        return (index + OFFSET) * spacing;
    }

    /** A prime above the widest lattice keeps keys, and their hashes, apart. */
    private static long keyOf(int column, int row) {
        return column * 8191L + row;
    }
}
