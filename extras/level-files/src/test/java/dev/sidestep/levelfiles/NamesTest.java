package dev.sidestep.levelfiles;

import static dev.sidestep.levelfiles.GltfWriter.turn;
import static dev.sidestep.levelfiles.Measures.assertDegrees;
import static dev.sidestep.levelfiles.Measures.assertUnits;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sidestep.movement.level.Level;
import dev.sidestep.movement.level.Mesh;
import dev.sidestep.movement.level.SpawnPoint;
import dev.sidestep.movement.level.Volume;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NamesTest {
    @TempDir
    Path folder;

    private GltfWriter file;

    @BeforeEach
    void startWithAFloor() {
        file = new GltfWriter(folder).nodes("'mesh':0");
    }

    @ParameterizedTest
    @CsvSource({
        "wall, 2, 2",
        "wall-col, 2, 2",
        "wall-convcol, 2, 2",
        "wall-colonly, 2, 0",
        "wall_ColOnly.012, 2, 0",
        "wall.001$convcolonly, 2, 0",
        "bush-nocol, 0, 2",
        "guide-noimp, 0, 0",
        "walk-navmesh, 0, 0",
        "hill_occonly, 0, 0",
        "red_spawn, 2, 2",
        "Spawn, 2, 2",
        "road-loop, 2, 2",
        "wall-colonlyish, 2, 2",
        "start-spawn, 0, 0",
        "coin-marker, 0, 0",
        "road_marker, 2, 2",
        "lava-trigger, 0, 0"
    })
    void aSuffixSaysWhatIsSolidAndWhatIsDrawn(String name, int solid, int drawn) throws IOException {
        Level level = file.nodes("'mesh':0,'name':'" + name + "'").level();

        assertThat(count(level, Mesh::isSolid) - 2).isEqualTo(solid);
        assertThat(count(level, Mesh::isDrawn) - 2).isEqualTo(drawn);
    }

    @Test
    void anEmptysSuffixIsForItsChildrenAndAMeshsIsNot() throws IOException {
        file.nodes("'name':'plants-nocol','children':[2,3]", "'mesh':0", "'mesh':0,'name':'trunk-col'");
        file.nodes("'mesh':0,'name':'hull-colonly','children':[5]", "'mesh':0");
        file.nodes("'mesh':0,'name':'old-noimp','children':[7]", "'mesh':0,'name':'wall-col'");

        Level level = file.level();
        assertThat(count(level, mesh -> !mesh.isSolid())).isEqualTo(2);
        assertThat(count(level, mesh -> !mesh.isDrawn())).isEqualTo(2);
        assertThat(count(level, mesh -> mesh.isSolid() && mesh.isDrawn())).isEqualTo(6);
    }

    @ParameterizedTest
    @ValueSource(strings = {"red-spawn", "Spawn.003", "spawn_point_2"})
    void aSpawnPointIsAtItsOriginAndFacesForward(String name) throws IOException {
        LevelFile read = LevelFile.read(
                file.nodes("'name':'" + name + "','translation':[1,2,3]," + turn(30))
                        .glb(),
                10);

        assertThat(read.hasOwnSpawnPoints()).isTrue();
        assertThat(read.level().spawnPoints()).singleElement().satisfies(point -> {
            assertUnits(new int[] {point.x(), point.y(), point.z()}, 10, -30, 20);
            assertDegrees(point.yaw(), 120);
        });
    }

    @Test
    void aSingleArrowThatIsLaidFlatPointsTheWay() throws IOException {
        file.nodes("'name':'a-spawn','rotation':[0,0,0.7071068,0.7071068]");

        assertDegrees(file.level().spawnPoints().get(0).yaw(), 180);
    }

    @Test
    void aTriggerIsTheBoxOfItsNode() throws IOException {
        file.nodes(
                "'name':'lava-trigger.001','translation':[1,2,3],'scale':[4,1,2]," + turn(30),
                "'name':'lava-trigger','mesh':0");

        List<Volume> volumes = file.level().volumes();
        Volume first = volumes.get(0);
        assertThat(volumes).map(Volume::name).containsExactly("lava", "lava");
        assertUnits(
                new int[] {first.x(), first.y(), first.z(), first.sizeX(), first.sizeY(), first.sizeZ()},
                10,
                -30,
                20,
                80,
                40,
                20);
        assertDegrees(first.yaw(), 30);
    }

    @Test
    void markersAreFoundByNameAndLeaveTheLevelAsItWas() throws IOException {
        Level unmarked = file.level();
        file.nodes(
                "'name':'coin-marker','translation':[1,2,3]," + turn(30),
                "'name':'key-marker','children':[3]",
                "'mesh':0",
                "'name':'coin-Marker.001','translation':[-4,0,0]");
        LevelFile read = LevelFile.read(file.glb(), 10);

        List<SpawnPoint> coins = read.markers("coin");
        assertThat(coins).hasSize(2);
        SpawnPoint first = coins.get(0);
        assertUnits(new int[] {first.x(), first.y(), first.z(), coins.get(1).x()}, 10, -30, 20, -40);
        assertDegrees(first.yaw(), 120);
        assertThat(read.markers("key")).hasSize(1);
        assertThat(read.markers("door")).isEmpty();
        assertThat(read.level()).isEqualTo(unmarked);
    }

    @Test
    void aMarkerOutOfRangeIsNamed() {
        file.nodes("'name':'coin-marker','translation':[9000,0,0]");

        assertThatThrownBy(file::level).hasMessageContaining("\"coin-marker\" reaches 90,000 units");
    }

    @Test
    void aGameCanAddToTheLevel() throws IOException {
        LevelFile read = LevelFile.read(
                file.nodes("'name':'a-trigger'," + turn(-17), "'name':'a-spawn'," + turn(200))
                        .glb(),
                10);

        assertThat(read.toBuilder().spawnPoint(1, 2, 0, 0).build().spawnPoints())
                .hasSize(2);
        assertThat(read.toBuilder().build()).isEqualTo(read.level());
    }

    private static int count(Level level, Predicate<Mesh> kind) {
        return level.meshes().stream()
                .filter(kind)
                .mapToInt(Mesh::triangleCount)
                .sum();
    }
}
