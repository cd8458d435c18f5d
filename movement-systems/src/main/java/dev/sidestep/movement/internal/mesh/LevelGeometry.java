package dev.sidestep.movement.internal.mesh;

import dev.sidestep.ecs.Fixed;
import dev.sidestep.movement.internal.Internals;
import dev.sidestep.movement.internal.geometry.Path;
import dev.sidestep.movement.level.Level;
import java.util.List;
import java.util.stream.IntStream;

/** The indexes of what a level has in three dimensions. Immutable, so simulations share it. */
public final class LevelGeometry {
    /** How far under the lowest triangle a body has fallen out of the level. */
    private static final int FALL_UNITS = 512;

    public final Level level;
    public final VolumeIndex volumes;

    /** In units. */
    public final double fallOutHeight;

    final TriangleIndex fixed;
    private final List<TriangleIndex> parts;

    public LevelGeometry(Level level) {
        this.level = level;
        volumes = new VolumeIndex(level.volumes());
        fixed = new TriangleIndex(level.meshes());
        parts = level.movingParts().stream()
                .map(part -> new TriangleIndex(part.meshes()))
                .toList();
        double lowest = Fixed.toUnits(fixed.bounds.minZ);
        for (int i = 0; i < parts.size(); i++) {
            double height = Fixed.toUnits(parts.get(i).bounds.minZ);
            lowest = Math.min(lowest, height);
            for (Path.Leg leg : Internals.of(level.movingParts().get(i)).legs()) {
                height += leg.dz();
                lowest = Math.min(lowest, height);
            }
        }
        fallOutHeight = lowest - FALL_UNITS;
    }

    /** Whether it is a level of meshes rather than of sectors. */
    public boolean isMeshLevel() {
        return level.sectors().isEmpty();
    }

    /** Whether the level has solid meshes, volumes or moving parts. Only then do its bodies have a {@code Touch}. */
    public boolean has3dContent() {
        return isMeshLevel() || !level.volumes().isEmpty() || !parts.isEmpty();
    }

    public LivePart[] newParts(int tickRateHz) {
        return IntStream.range(0, parts.size())
                .mapToObj(i -> new LivePart(level.movingParts().get(i), parts.get(i), tickRateHz))
                .toArray(LivePart[]::new);
    }
}
