package dev.sidestep.demo.picture;

import com.badlogic.gdx.math.Matrix4;
import com.badlogic.gdx.utils.Disposable;
import dev.sidestep.demo.graphics.Graphics;
import dev.sidestep.demo.graphics.Graphics.Program;
import dev.sidestep.ecs.Fixed;
import dev.sidestep.movement.level.Level;
import dev.sidestep.movement.level.SpawnPoint;
import java.util.List;

/** A level's meshes and moving parts on the graphics card. */
final class MeshScenery implements Disposable {
    private final Matrix4 unmoved = new Matrix4();
    private final TriangleBatches still;
    private final List<TriangleBatches> parts;

    /** Hues are counted from the lowest spawn point, so that a level looks the same at whatever height it was modelled. */
    private final float baseHeight;

    MeshScenery(Graphics graphics, Level level) {
        baseHeight = (float) Fixed.toUnits(
                level.spawnPoints().stream().mapToInt(SpawnPoint::z).min().orElse(0));
        still = new TriangleBatches(graphics, level.meshes());
        parts = level.movingParts().stream()
                .map(part -> new TriangleBatches(graphics, part.meshes()))
                .toList();
    }

    /** Draws with a bound shader whose vertex stage is {@code mesh.vert}. */
    void draw(Program shader, Camera camera, List<Scene.PartPose> poses) {
        shader.set("u_baseHeight", baseHeight);
        shader.set("u_isPart", 1);
        for (Scene.PartPose part : poses) {
            shader.setMatrix("u_pose", part.pose().val);
            parts.get(part.number()).drawAll();
        }
        shader.set("u_isPart", 0);
        shader.setMatrix("u_pose", unmoved.val);
        still.draw(camera);
    }

    @Override
    public void dispose() {
        still.dispose();
        parts.forEach(TriangleBatches::dispose);
    }
}
