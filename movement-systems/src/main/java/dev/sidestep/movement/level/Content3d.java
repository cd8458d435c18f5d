package dev.sidestep.movement.level;

import dev.sidestep.movement.internal.Limits;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A level's meshes, volumes and moving parts, checked against the limits. */
record Content3d(List<Mesh> meshes, List<Volume> volumes, List<MovingPart> movingParts) {

    Content3d {
        meshes = LevelChecks.counted("meshes", meshes, 0, Limits.MAX_MESHES);
        volumes = LevelChecks.counted("volumes", volumes, 0, Limits.MAX_VOLUMES);
        movingParts = LevelChecks.counted("moving parts", movingParts, 0, Limits.MAX_MOVING_PARTS);
        List<Mesh> all = new ArrayList<>(meshes);
        Set<String> names = new HashSet<>();
        for (MovingPart part : movingParts) {
            if (!names.add(part.name())) {
                throw new IllegalArgumentException("two moving parts are named " + part.name());
            }
            all.addAll(part.meshes());
        }
        LevelChecks.counted("meshes", all, 0, Limits.MAX_MESHES);
        LevelChecks.checkTriangleCount(
                all.stream().mapToLong(Mesh::triangleCount).sum());
    }

    boolean hasSolidMesh() {
        return meshes.stream().anyMatch(mesh -> mesh.isSolid() && mesh.triangleCount() > 0);
    }
}
