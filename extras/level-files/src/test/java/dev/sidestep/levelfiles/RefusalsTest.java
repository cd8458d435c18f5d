package dev.sidestep.levelfiles;

import static dev.sidestep.levelfiles.Measures.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RefusalsTest {
    private static final String OUTSIDE = "is not a file in the model's folder";

    @TempDir
    Path root;

    private Path folder;
    private GltfWriter file;

    @BeforeEach
    void start() throws IOException {
        folder = Files.createDirectory(root.resolve("model"));
        file = new GltfWriter(folder);
    }

    @Test
    void whatIsNoLevelFile() throws IOException {
        assertRefused(folder.resolve("gone.glb"), "does not exist");
        assertRefused(folder, "not a file");
        assertRefused(Files.writeString(folder.resolve("a.blend"), ""), ".glb, .gltf or .obj");
        assertRefused(Files.writeString(folder.resolve("a.GLB"), ""), "empty, or not glTF");
        assertRefused(
                Files.writeString(folder.resolve("a.glb"), "version https://git-lfs.github.com/spec/v1\n"),
                "git lfs pull");
        assertRefused(
                Files.writeString(folder.resolve("a.gltf"), "{\"asset\":{\"version\":\"1.0\"}}"),
                "\"1.0\"",
                "glTF 2.0");
        assertRefused(Files.writeString(folder.resolve("a.gltf"), "{\n\"asset\":"), "damaged", "line 2");
        assertRefused(Files.writeString(folder.resolve("a.gltf"), "[".repeat(100_000)), "nested too deeply");
        assertRefused(file.nodes("'mesh':0,'name':'a-nocol'").glb(), "no solid triangles");
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, -1, Double.NaN, Double.POSITIVE_INFINITY})
    void aScaleThatIsNoSize(double scale) {
        assertThatThrownBy(() -> LevelFile.read(folder, scale))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("scale");
    }

    @ParameterizedTest
    @CsvSource({
        "KHR_draco_mesh_compression, turn off Data > Compression",
        "EXT_meshopt_compression, gltfpack",
        "ACME_voxels, without that extension"
    })
    void aRequiredExtension(String name, String cure) throws IOException {
        assertRefused(
                file.nodes("'mesh':0")
                        .with("'extensionsRequired':['" + name + "']")
                        .glb(),
                name,
                cure);
    }

    @Test
    void aControlCharacterInANameThatTheLevelKeeps() throws IOException {
        assertRefused(
                file.nodes("'mesh':0", "'name':'red\\tgoal-trigger'").glb(),
                "\"red goal-trigger\" has a control character");
    }

    @Test
    void aLevelOutOfRangeIsToldAScaleThatFitsAllOfIt() throws IOException {
        Path glb = file.nodes("'mesh':0,'scale':[1000,1,1]", "'name':'far\\nfield','mesh':0,'scale':[1,1,7000]")
                .glb();

        assertRefused(
                glb, "at a scale of 32, object \"far field\" reaches 224,000 units", "use a scale of 4.28 or less");
        Measures.of(LevelFile.read(glb, 4.28).level()).assertBounds(-4280, -29960, 0, 4280, 29960, 0);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "../secret.bin",
                "%2e%2e/secret.bin",
                "a/../../secret.bin",
                "../model-two/secret.bin",
                "../absent.bin",
                "ROOT/secret.bin",
                "file://ROOT/secret.bin",
                "made-up-scheme://secret.bin"
            })
    void aBufferOutsideTheFolder(String uri) throws IOException {
        Files.write(root.resolve("secret.bin"), file.buffer());
        Files.write(Files.createDirectory(root.resolve("model-two")).resolve("secret.bin"), file.buffer());

        assertRefused(
                file.nodes("'mesh':0").gltf(uri.replace("ROOT", root.toString().replace('\\', '/'))), OUTSIDE);
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "Links need a privilege there")
    void aLinkThatLeadsOutOfTheFolder() throws IOException {
        Files.createSymbolicLink(folder.resolve("link.bin"), Files.write(root.resolve("secret.bin"), file.buffer()));
        Files.createSymbolicLink(folder.resolve("up"), root);
        file.nodes("'mesh':0");

        assertRefused(file.gltf("link.bin"), OUTSIDE);
        assertRefused(file.gltf("up/secret.bin"), OUTSIDE);
    }

    @Test
    void aBufferThatIsMissingShortOrHuge() throws IOException {
        Path gltf = file.nodes("'mesh':0").gltf("a.bin");
        assertRefused(gltf, "\"a.bin\" is missing");

        try (RandomAccessFile buffer =
                new RandomAccessFile(folder.resolve("a.bin").toFile(), "rw")) {
            buffer.setLength(40);
            assertRefused(gltf, "has 40 bytes, and needs 48");
            buffer.setLength(512 << 20);
            assertRefused(gltf, "more than 512 MiB");
        }
    }

    @Test
    void aCycleOfNodes() throws IOException {
        assertRefused(
                file.nodes("'mesh':0,'children':[1]", "'children':[0]")
                        .with("'scenes':[{'nodes':[0]}]")
                        .glb(),
                "node 0 is its own ancestor");
    }

    @Test
    void aTreeThatDoublesAtEveryLevel() throws IOException {
        IntStream.rangeClosed(1, 60).forEach(next -> file.nodes("'children':[" + next + "," + next + "]"));

        assertRefused(file.nodes("'mesh':0").glb(), "has two parents");
    }

    @Test
    void aChainThatWouldOverflowTheStack() throws IOException {
        IntStream.rangeClosed(1, 20_000).forEach(next -> file.nodes("'children':[" + next + "]"));

        assertRefused(file.nodes("'mesh':0").glb(), "more than 256 levels");
    }

    @Test
    void tooManyCopiesOfAMesh() throws IOException {
        int mesh = file.mesh(5, file.floats(3, new double[3 * 2003]));
        IntStream.range(0, 1000).forEach(copy -> file.nodes("'mesh':" + mesh));

        assertRefused(file.glb(), "more than 2,000,000 triangles");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {"'bufferView':0,| more than its buffer view holds", "\"\"| more than 2,000,000 triangles"})
    void aHugeDeclaredCount(String stored, String words) throws IOException {
        int positions = file.add("accessors", stored + "'componentType':5126,'type':'VEC3','count':2147483647");

        assertRefused(file.nodes("'mesh':" + file.mesh(4, positions)).glb(), words);
    }

    @Test
    void aHugeDeclaredCountOfInstances() throws IOException {
        int places = file.add("accessors", "'componentType':5126,'type':'VEC3','count':2147483647");

        assertRefused(
                file.nodes("'mesh':0,'extensions':{'EXT_mesh_gpu_instancing':{'attributes':{'TRANSLATION':" + places
                                + "}}}")
                        .glb(),
                "2,000,000 triangles");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "'mesh':7| mesh 7",
                "'name':'a-spawn','scale':[1,1e99,1]| no finite place",
                "'mesh':0,'scale':[1,2]| /nodes/0/scale",
                "'children':[null]| /nodes/0/children",
                "'mesh':0,'scale':[1e99,1,1]| no finite place"
            })
    void aFaultyNode(String node, String words) throws IOException {
        assertRefused(file.nodes(node).glb(), "damaged", words);
    }

    @Test
    void aFileThatIsCutShortAnywhere() throws IOException {
        byte[] whole = Files.readAllBytes(file.nodes("'mesh':0").glb());

        for (int length = 0; length < whole.length; length++) {
            assertRefused(Files.write(folder.resolve("cut.glb"), Arrays.copyOf(whole, length)), "export it");
        }
    }

    /** Digits are changed more often than other bytes, since that gets past the JSON parser. */
    @Test
    void damageGivesALevelOrARefusalAndNothingElse() throws IOException {
        file.nodes(
                "'mesh':0,'children':[1,2,3]",
                "'name':'a-spawn','scale':[1,1,1]",
                "'name':'a-trigger','mesh':0",
                "'name':'a-mover','mesh':0");
        byte[] whole = Files.readAllBytes(
                file.animate("go", 3, "rotation", "LINEAR", new double[] {0, 1}, 0, 0, 0, 1, 0, 0.6, 0, 0.8)
                        .glb());
        int[] digits = IntStream.range(0, whole.length)
                .filter(i -> Character.isDigit(whole[i]))
                .toArray();
        SplittableRandom random = new SplittableRandom(1);
        int refused = 0;
        for (int round = 0; round < 1000; round++) {
            byte[] damaged = whole.clone();
            boolean isDigit = random.nextBoolean();
            damaged[isDigit ? digits[random.nextInt(digits.length)] : random.nextInt(whole.length)] =
                    (byte) (isDigit ? '0' + random.nextInt(10) : random.nextInt());
            try {
                LevelFile.read(Files.write(folder.resolve("damaged.glb"), damaged), 32);
            } catch (LevelFileException e) {
                assertThat(e.getMessage()).hasLineCount(1).contains("; ");
                refused++;
            }
        }
        assertThat(refused).isBetween(250, 950);
    }
}
