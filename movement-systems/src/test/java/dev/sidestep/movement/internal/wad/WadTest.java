package dev.sidestep.movement.internal.wad;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.sidestep.ecs.Angle;
import dev.sidestep.ecs.Fixed;
import dev.sidestep.movement.internal.doom.map.StoredIndexes;
import dev.sidestep.movement.internal.level.LevelParts;
import dev.sidestep.movement.level.Level;
import dev.sidestep.movement.level.SpawnPoint;
import dev.sidestep.movement.wad.Wad;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class WadTest {
    private static final int U = Fixed.ONE;

    @Test
    void loadsSectorsLinesThingsAndPlayerStarts() throws WadException {
        Level level = new TestWad().load().level();

        assertThat(level.sectors()).containsExactly(LevelParts.sector(0, 128 * U), LevelParts.sector(16 * U, 128 * U));
        assertThat(level.lines())
                .hasSize(7)
                .endsWith(LevelParts.line(128 * U, 256 * U, 128 * U, 0, 0, 1, false, true, 48));
        assertThat(level.things()).containsExactly(LevelParts.thing(200 * U, 40 * U, 10 * U));
        assertThat(level.spawnPoints())
                .containsExactly(
                        SpawnPoint.ofFixed(64 * U, 128 * U, 0), SpawnPoint.ofFixed(64 * U, 200 * U, -Angle.QUARTER));
    }

    @Test
    void prefersDeathmatchStarts() throws WadException {
        Level level = new TestWad().set("THINGS", 8, 11).load().level();

        assertThat(level.spawnPoints()).containsExactly(SpawnPoint.ofFixed(64 * U, 200 * U, -Angle.QUARTER));
    }

    @Test
    void findsEachOfSeveralMapsInAnyLetterCase() throws WadException {
        WadFile wad = WadFile.of("test.wad", new TestWad().file("IWAD", "E1M1", "map07"));

        assertThat(wad.mapNames()).containsExactly("E1M1", "MAP07");
        assertThat(wad.map("e1M1").name()).isEqualTo("E1M1");
        assertThat(wad.map("Map07").level()).isEqualTo(wad.map("E1M1").level());
        assertThatThrownBy(() -> wad.map("MAP\n02"))
                .hasMessage("test.wad: has no map MAP?02; its maps are E1M1, MAP07");
    }

    @Test
    void opensDoorsWorkedByHandOrByTag() throws WadException {
        TestWad closed = new TestWad().set("SECTORS", 14, 16);
        assertThat(ceilingOfStep(closed)).isEqualTo(16 * U);
        assertThat(ceilingOfStep(closed.set("LINEDEFS", 45, 1))).isEqualTo(124 * U);
        assertThat(ceilingOfStep(closed.set("LINEDEFS", 45, 0).set("LINEDEFS", 3, 103)))
                .isEqualTo(16 * U);
        assertThat(ceilingOfStep(closed.set("LINEDEFS", 4, 7))).isEqualTo(124 * U);
    }

    /** Locked, then plain doors that open, then those that close, then the neighbours of the range. */
    @ParameterizedTest
    @CsvSource({
        "0x3800, false, true", "0x38DF, true, false", "0x3BFE, true, false",
        "0x3C06, true, false", "0x3E11, false, true", "0x3FA5, false, true",
        "0x3C46, false, false", "0x3C62, false, false", "0x3FFF, false, false",
        "0x37FF, false, false", "0x4000, false, false"
    })
    void opensBoomsGeneralizedDoors(int special, boolean byHand, boolean byTag) throws WadException {
        TestWad behindLine = new TestWad().set("SECTORS", 14, 16).set("LINEDEFS", 45, special);
        TestWad tagged =
                new TestWad().set("SECTORS", 14, 16).set("LINEDEFS", 3, special).set("LINEDEFS", 4, 7);

        assertThat(ceilingOfStep(behindLine)).isEqualTo((byHand ? 124 : 16) * U);
        assertThat(ceilingOfStep(tagged)).isEqualTo((byTag ? 124 : 16) * U);
    }

    @Test
    void aWallWithOnlyABackIsTurnedRound() throws WadException {
        TestWad backwards = new TestWad().set("LINEDEFS", 0, 1).set("LINEDEFS", 1, 0);
        backwards.set("LINEDEFS", 5, TestWad.NONE).set("LINEDEFS", 6, 0);

        assertThat(backwards.load().level()).isEqualTo(new TestWad().load().level());
    }

    @ParameterizedTest
    @CsvSource({"NODES, XNOD", "NODES, ZNOD", "NODES, xNd4", "SSECTORS, XGLN", "SSECTORS, ZGL2", "SSECTORS, XGL3"})
    void aMapWithExtendedNodesIsTheMapWithoutNodes(String lump, String magic) throws WadException {
        TestWad extended = new TestWad().putBytes(lump, TestWad.ascii(magic + "..."));

        assertThat(extended.load().level())
                .isEqualTo(new TestWad()
                        .without("SEGS", "SSECTORS", "NODES")
                        .load()
                        .level());
    }

    @Test
    void keepsABlockmapOver64KilobytesAndDropsOneWhoseOffsetsWrapped() throws WadException {
        assertThat(indexes(new TestWad().blockmapWithListAt(60_000)).blockmap()).isNotNull();
        assertThat(indexes(new TestWad().blockmapWithListAt(70_000).set("BLOCKMAP", 69_999, -1))
                        .blockmap())
                .isNull();
    }

    @Test
    void loadsAMapSavedWithoutNodesOrBlockmap() throws WadException {
        TestWad absent = new TestWad().without("SEGS", "SSECTORS", "NODES", "REJECT", "BLOCKMAP");
        TestWad empty = new TestWad().put("SEGS").put("SSECTORS").put("NODES").put("BLOCKMAP");

        assertThat(indexes(absent)).isEqualTo(StoredIndexes.NONE);
        assertThat(indexes(empty)).isEqualTo(StoredIndexes.NONE);
    }

    static Stream<Arguments> damagedMaps() {
        return Stream.of(
                arguments(new TestWad().shorten("LINEDEFS", 3), "LINEDEFS is truncated: 95 bytes"),
                arguments(new TestWad().without("SECTORS"), "SECTORS is missing or empty"),
                arguments(new TestWad().set("LINEDEFS", 1, 6), "LINEDEFS entry 0 refers to entry 6 of VERTEXES"),
                arguments(new TestWad().set("LINEDEFS", 6, 2), "LINEDEFS entry 0 refers to entry 2 of SIDEDEFS"),
                arguments(new TestWad().set("SIDEDEFS", 29, 2), "SIDEDEFS entry 1 refers to entry 2 of SECTORS"),
                arguments(new TestWad().set("SEGS", 3, 7), "SEGS entry 0 refers to entry 7 of LINEDEFS"),
                arguments(new TestWad().set("SEGS", 9, 0), "SEGS entry 1 lies on side 1 of a line that has no"),
                arguments(new TestWad().set("SSECTORS", 1, 2), "SSECTORS entry 0 refers to entry 2 of SEGS"),
                arguments(new TestWad().set("SSECTORS", 0, 3), "SSECTORS entry 0 refers to entry 2 of SEGS"),
                arguments(new TestWad().set("NODES", 12, 0x8002), "NODES entry 0 refers to entry 2 of SSECTORS"),
                arguments(new TestWad().set("NODES", 12, 1), "NODES refers to node 1, but there are 1"),
                arguments(new TestWad().set("NODES", 13, 0), "NODES has a cycle"),
                arguments(new TestWad().put("BLOCKMAP", 0, 0), "BLOCKMAP is truncated: it ends inside its header"),
                arguments(new TestWad().set("BLOCKMAP", 2, -3), "BLOCKMAP has -3 by 3 cells"),
                arguments(new TestWad().set("BLOCKMAP", 2, 300), "BLOCKMAP is truncated: 22 words cannot hold"),
                arguments(new TestWad().set("BLOCKMAP", 5, 22), "BLOCKMAP has no list where cell 1 points"),
                arguments(new TestWad().set("BLOCKMAP", 15, 7), "BLOCKMAP lists line 7, but there are 7"),
                arguments(new TestWad().shorten("BLOCKMAP", 2), "BLOCKMAP is truncated: its last list has no end"),
                arguments(new TestWad().blockmapWithListAt(20_000).set("BLOCKMAP", 4, 13), "BLOCKMAP lists more than"),
                arguments(new TestWad().put("BEHAVIOR", 0), "the Hexen map format is not supported"),
                arguments(
                        new TestWad()
                                .without("THINGS", "LINEDEFS", "SIDEDEFS", "VERTEXES", "SEGS", "SSECTORS", "NODES")
                                .without("SECTORS", "REJECT", "BLOCKMAP")
                                .put("TEXTMAP", 0),
                        "the UDMF map format is not supported"));
    }

    @ParameterizedTest(name = "{1}")
    @MethodSource("damagedMaps")
    void namesTheFileTheMapAndTheDamage(TestWad wad, String cause) {
        assertThatThrownBy(wad::load)
                .isInstanceOf(WadException.class)
                .hasMessageStartingWith("test.wad: MAP01: " + cause);
    }

    @Test
    void refusesWhatIsNotAWholeWad() {
        byte[] whole = new TestWad().file("PWAD", "MAP01");

        assertThatThrownBy(() -> WadFile.of("a", new byte[0])).hasMessageStartingWith("a: not a WAD");
        assertThatThrownBy(() -> WadFile.of("a", Arrays.copyOf(whole, 8)))
                .hasMessageContaining("inside the WAD header");
        assertThatThrownBy(() -> WadFile.of("a", Arrays.copyOf(whole, 99)))
                .hasMessageContaining("directory of 11 lumps");
        assertThatThrownBy(() -> WadFile.of("a", new TestWad().file("PWAD"))).hasMessage("a: holds no maps");
        assertThatThrownBy(() ->
                        WadFile.of("a", Arrays.copyOf(whole, whole.length - 1)).map("MAP01"))
                .hasMessageStartingWith("a: MAP01: BLOCKMAP is truncated");
    }

    @Test
    void readsFilesAndSaysWhyItCannot(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("mine.wad");
        assertThatThrownBy(() -> WadFile.read(file)).hasMessage(file + ": no such file or directory");
        assertThatThrownBy(() -> WadFile.read(folder)).hasMessageStartingWith(folder + ": ");

        Files.write(file, new TestWad().file("PWAD", "MAP01"));
        assertThat(WadFile.read(file).mapNames()).containsExactly("MAP01");

        try (RandomAccessFile sparse = new RandomAccessFile(file.toFile(), "rw")) {
            sparse.setLength(WadFile.MAX_BYTES + 1L);
        }
        assertThatThrownBy(() -> WadFile.read(file)).hasMessage(file + ": larger than the limit of 256 MiB");
    }

    private static int ceilingOfStep(TestWad wad) throws WadException {
        return wad.load().level().sectors().get(1).ceiling();
    }

    private static StoredIndexes indexes(TestWad wad) throws WadException {
        return LevelParts.attachment(wad.load().level(), StoredIndexes.class).orElseThrow();
    }

    @Test
    void aGameGetsALevelByItsMapsName() throws IOException {
        Wad wad = Wad.fromBytes("test.wad", new TestWad().file("PWAD", "MAP01"));

        assertThat(wad.level("map01")).isEqualTo(new TestWad().load().level());
        assertThatThrownBy(() -> wad.level("E1M1"))
                .isInstanceOf(IOException.class)
                .hasMessage("test.wad: has no map E1M1; its maps are MAP01");
    }
}
