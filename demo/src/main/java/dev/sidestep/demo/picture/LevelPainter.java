package dev.sidestep.demo.picture;

import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.math.Vector3;
import com.badlogic.gdx.utils.Disposable;
import dev.sidestep.demo.graphics.Graphics;
import dev.sidestep.demo.graphics.Graphics.Attribute;
import dev.sidestep.demo.graphics.Graphics.Program;
import dev.sidestep.demo.graphics.Pass;
import dev.sidestep.demo.graphics.Shaders;
import dev.sidestep.demo.world.Ground;
import dev.sidestep.movement.MovementRules;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Draws one level of either kind, as it is seen and as a map. */
final class LevelPainter implements Disposable {
    private static final int LAMPS = 3;

    /** The map of a mesh level is cut off this far above the feet, so that it shows no roof or upper storey. */
    private static final float MAP_HEADROOM_UNITS = 64;

    private static final float MAP_DEPTH_UNITS = 1024;

    final MovementRules rules;

    private final @Nullable LevelMesh sectors;
    private final @Nullable MeshScenery meshes;
    private final Graphics graphics;
    private final Program view;
    private final Program map;
    private final float[] lampPositions = new float[3 * LAMPS];
    private final float[] lampColours = new float[3 * LAMPS];

    LevelPainter(Graphics graphics, MovementRules rules) {
        this.graphics = graphics;
        this.rules = rules;
        boolean isMeshes = Ground.isMeshes(rules.level());
        sectors = isMeshes ? null : new LevelMesh(graphics, rules);
        meshes = isMeshes ? new MeshScenery(graphics, rules.level()) : null;
        List<Attribute> layout = isMeshes ? TriangleBatches.LAYOUT : LevelMesh.LAYOUT;
        view = (isMeshes ? Shaders.MESHES : Shaders.SECTORS).compile(graphics, layout);
        map = (isMeshes ? Shaders.MESH_MAP : Shaders.SECTOR_MAP).compile(graphics, layout);
    }

    void draw(Scene scene, Camera camera) {
        bind(view, camera);
        view.setVectors("u_haze", Palette.HAZE.r, Palette.HAZE.g, Palette.HAZE.b);
        light(scene.orbs(), camera.position);
        if (sectors != null) {
            graphics.use(Pass.SOLID_FRONTS);
            sectors.draw();
        } else if (meshes != null) {
            graphics.use(Pass.SOLID);
            meshes.draw(view, camera, scene.parts());
        }
    }

    /** Takes a camera that looks down from the viewer's feet, and sets its projection. */
    void drawMap(Scene scene, Camera overhead, float spanUnits) {
        if (sectors != null) {
            overhead.projectFlat(spanUnits, 2f * Short.MIN_VALUE, 2f * Short.MAX_VALUE);
            bind(map, overhead);
            graphics.use(Pass.OVERLAY);
            sectors.drawFloors();
        } else if (meshes != null) {
            overhead.projectFlat(spanUnits, -MAP_HEADROOM_UNITS, MAP_DEPTH_UNITS);
            bind(map, overhead);
            graphics.clearDepth();
            graphics.use(Pass.SOLID);
            meshes.draw(map, overhead, scene.parts());
        }
    }

    @Override
    public void dispose() {
        Stream.of(view, map, sectors, meshes).filter(Objects::nonNull).forEach(Disposable::dispose);
    }

    private void light(List<Scene.Orb> orbs, Vector3 eye) {
        Arrays.fill(lampColours, 0);
        List<Scene.Orb> nearest = orbs.stream()
                .sorted(Comparator.comparingDouble(orb -> orb.centre().dst2(eye)))
                .limit(LAMPS)
                .toList();
        for (int i = 0; i < nearest.size(); i++) {
            Vector3 at = nearest.get(i).centre();
            Color colour = nearest.get(i).colour();
            System.arraycopy(new float[] {at.x, at.y, at.z}, 0, lampPositions, 3 * i, 3);
            System.arraycopy(new float[] {2 * colour.r, 2 * colour.g, 2 * colour.b}, 0, lampColours, 3 * i, 3);
        }
        view.setVectors("u_lampPosition", lampPositions);
        view.setVectors("u_lampColour", lampColours);
    }

    private static void bind(Program program, Camera camera) {
        program.bind();
        program.setMatrix("u_camera", camera.combined.val);
        program.setVectors("u_eye", camera.position.x, camera.position.y, camera.position.z);
    }
}
