package dev.sidestep.levelfiles.internal.floor;

import dev.sidestep.ecs.Angle;
import dev.sidestep.ecs.Fixed;
import dev.sidestep.levelfiles.internal.scene.Bounds;
import dev.sidestep.levelfiles.internal.scene.Limits;
import dev.sidestep.levelfiles.internal.scene.Vector;
import dev.sidestep.movement.level.Level;
import dev.sidestep.movement.level.MovingPart;
import dev.sidestep.movement.level.SpawnPoint;
import dev.sidestep.movement.level.Volume;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Spreads spawn points over the open floor of a level's main region. The same level always gets the same ones. */
public final class SpawnFinder {
    private static final int MAX_POINTS = 32;
    private static final double MIN_APART_UNITS = 96;

    /** Points keep this many samples from any wall or drop, where the floor is wide enough. */
    private static final int SAMPLES_FROM_EDGE = 3;

    /** A margin is kept only if it leaves this share of the floor, so that a level of corridors is not reduced to its one hall. */
    private static final double MIN_SHARE_KEPT = 0.25;

    private static final int HEADINGS = 16;
    private static final double SIGHT_UNITS = 512;

    private final BodyProbe probe;
    private final List<Bounds> movingParts = new ArrayList<>();
    private final List<Volume> volumes;

    private SpawnFinder(Level level) {
        probe = new BodyProbe(level);
        volumes = level.volumes();
        for (MovingPart part : level.movingParts()) {
            Bounds bounds = new Bounds();
            Triangles.forEachSolid(part.meshes(), (a, b, c) -> List.of(a, b, c).forEach(bounds::add));
            movingParts.add(bounds);
        }
    }

    public static List<SpawnPoint> find(Level level) {
        SpawnFinder finder = new SpawnFinder(level);
        List<FloorSample> floor = awayFromEdges(MainRegion.of(FloorSampler.samplesOf(level, finder.probe)));
        List<SpawnPoint> points = finder.spread(floor, feet -> !finder.isInVolume(feet));
        // A volume may cover the whole floor.
        return points.isEmpty() && !level.volumes().isEmpty() ? finder.spread(floor, feet -> true) : points;
    }

    private static List<FloorSample> awayFromEdges(List<FloorSample> region) {
        List<FloorSample> kept = region;
        for (int margin = 0; margin < SAMPLES_FROM_EDGE; margin++) {
            Set<FloorSample> outer = new HashSet<>(kept);
            List<FloorSample> inner = kept.stream()
                    .filter(sample -> sample.edges() == 0 && outer.containsAll(sample.neighbours))
                    .toList();
            if (inner.size() < MIN_SHARE_KEPT * region.size()) {
                break;
            }
            kept = inner;
        }
        return kept;
    }

    /** Takes each next point as far as it can be from those before it. */
    private List<SpawnPoint> spread(List<FloorSample> floor, Predicate<Vector> isAllowed) {
        Bounds bounds = new Bounds();
        floor.forEach(sample -> bounds.add(sample.feet));
        Vector middle = bounds.centre();
        double[] apart = new double[floor.size()];
        Arrays.fill(apart, Double.POSITIVE_INFINITY);
        BitSet unfit = new BitSet();
        List<SpawnPoint> points = new ArrayList<>();
        while (points.size() < MAX_POINTS) {
            Optional<Vector> next = farthestFit(floor, apart, unfit, isAllowed);
            if (next.isEmpty()) {
                break;
            }
            Vector feet = next.get();
            Arrays.setAll(
                    apart, i -> Math.min(apart[i], floor.get(i).feet.minus(feet).length()));
            points.add(SpawnPoint.ofFixed(
                    Fixed.of(feet.x()), Fixed.of(feet.y()), Fixed.of(feet.z()), Angle.ofRadians(facing(feet, middle))));
        }
        return points;
    }

    private Optional<Vector> farthestFit(
            List<FloorSample> floor, double[] apart, BitSet unfit, Predicate<Vector> isAllowed) {
        Optional<Vector> best = Optional.empty();
        double bestApart = MIN_APART_UNITS;
        for (int i = unfit.nextClearBit(0); i < apart.length; i = unfit.nextClearBit(i + 1)) {
            if (apart[i] > bestApart) {
                Optional<Vector> feet = probe.stand(floor.get(i).feet)
                        .filter(at -> at.z() <= Limits.MAX_UNITS && !isAtMovingPart(at) && isAllowed.test(at));
                if (feet.isPresent()) {
                    best = feet;
                    bestApart = apart[i];
                } else {
                    unfit.set(i);
                }
            }
        }
        return best;
    }

    /** The longest view, and of several such the nearest to the middle of the floor. */
    private double facing(Vector feet, Vector middle) {
        double inward = middle.minus(feet).heading();
        double best = inward;
        double longest = 0;
        for (int i = 0; i < HEADINGS; i++) {
            int stepsRound = i % 2 == 0 ? -i / 2 : (i + 1) / 2;
            double heading = inward + stepsRound * 2 * Math.PI / HEADINGS;
            double sight = probe.sight(feet, heading, SIGHT_UNITS);
            if (sight > longest) {
                best = heading;
                longest = sight;
            }
        }
        return best;
    }

    private boolean isAtMovingPart(Vector feet) {
        return movingParts.stream().anyMatch(part -> isNearBox(feet.minus(part.centre()), part.size()));
    }

    private boolean isInVolume(Vector feet) {
        return volumes.stream()
                .anyMatch(volume -> isNearBox(
                        feet.minus(unitsOf(volume.x(), volume.y(), volume.z()))
                                .turned(-Math.toRadians(Angle.toDegrees(volume.yaw()))),
                        unitsOf(volume.sizeX(), volume.sizeY(), volume.sizeZ())));
    }

    private boolean isNearBox(Vector feetFromCentre, Vector size) {
        return Math.abs(feetFromCentre.x()) < size.x() / 2 + 2 * probe.radius
                && Math.abs(feetFromCentre.y()) < size.y() / 2 + 2 * probe.radius
                && Math.abs(feetFromCentre.z() + probe.height / 2) < (size.z() + probe.height) / 2;
    }

    private static Vector unitsOf(int x, int y, int z) {
        return new Vector(Fixed.toUnits(x), Fixed.toUnits(y), Fixed.toUnits(z));
    }
}
