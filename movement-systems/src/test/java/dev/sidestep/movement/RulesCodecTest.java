package dev.sidestep.movement;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sidestep.movement.internal.doom.DoomSettings;
import dev.sidestep.movement.internal.wad.TestWad;
import dev.sidestep.movement.internal.wad.WadException;
import dev.sidestep.movement.level.Level;
import dev.sidestep.movement.level.Mesh;
import dev.sidestep.movement.level.MovingPart;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class RulesCodecTest {
    /** Bytes that recordings hold. They must stay readable, and mean the same. */
    private static final String VERSION_1_LEVEL =
            "01020080044080040702000000800800020000800400000200008004000202000000fe0700020000"
                    + "fe030000020000fe0300010d8004800800fe0700026001a006a001280280028004008002a006feff"
                    + "0301011e1e0303000000000000000000090101040404040404000101008004800800fe070002";

    private static final String VERSION_1_DOOM = "010128000701010100010101";
    private static final String VERSION_1_ARENA =
            "000010c0f201c0c002c040c048bfac9bb3e6cc99b366c0e8c102c08482e6cc99b3e6cd01c0c6a204"
                    + "c070c060c09801bfa003bfac9bb3e6cc99b366c0848206c0d48102bff2e6cc99b3e6cc9a01";

    private final Level wadLevel = new TestWad().load().level();
    private final List<MovementRules> samples = List.of(
            DoomRules.builder(wadLevel)
                    .set(DoomQuirk.OVERLONG_PROJECTION, false)
                    .commandLimit(40)
                    .escapeOverlaps(false)
                    .build(),
            ArenaRules.builder(wadLevel)
                    .set(ArenaSetting.GRAVITY, 600.1)
                    .contact(false)
                    .build(),
            DoomRules.builder(DoomRulesTest.obstacleCourse()).contact(false).build(),
            ArenaRules.builder(DoomRulesTest.obstacleCourse()).build());

    RulesCodecTest() throws WadException {}

    @Test
    void aCopyHasTheSameLevelAndPlaysTheSameBits() {
        for (MovementRules rules : samples) {
            MovementRules copy = MovementRules.fromBytes(rules.toBytes());

            assertThat(copy.level()).isEqualTo(rules.level());
            assertThat(copy.toBytes()).isEqualTo(rules.toBytes());
            assertThat(RandomPlayers.hashAfter(300, copy)).isEqualTo(RandomPlayers.hashAfter(300, rules));
        }
    }

    @ParameterizedTest
    @EnumSource
    void carriesEachQuirk(DoomQuirk off) {
        byte[] bytes = DoomRules.builder(wadLevel).set(off, false).build().toBytes();
        DoomRules copy = (DoomRules) MovementRules.fromBytes(bytes);

        assertThat(DoomQuirk.values())
                .filteredOn(quirk -> !copy.quirks.contains(quirk))
                .containsExactly(off);
    }

    @ParameterizedTest
    @EnumSource
    void carriesEachArenaSettingToTheBit(ArenaSetting setting) {
        double value = Math.nextUp(setting.defaultValue());
        byte[] bytes = ArenaRules.builder(wadLevel).set(setting, value).build().toBytes();

        assertThat(((ArenaRules) MovementRules.fromBytes(bytes)).get(setting)).isEqualTo(value);
    }

    @Test
    void readsVersion1() {
        MovementRules doom = fromHex(VERSION_1_LEVEL + VERSION_1_DOOM);
        MovementRules arena = fromHex(VERSION_1_LEVEL + VERSION_1_ARENA);

        assertThat(doom.level()).isEqualTo(wadLevel);
        assertThat(doom.contact()).isTrue();
        assertThat(((DoomRules) doom).settings)
                .returns(40, DoomSettings::commandLimit)
                .returns(false, DoomSettings::escapeOverlaps)
                .returns(false, DoomSettings::overlongProjection);
        assertThat(arena.contact()).isFalse();
        assertThat(((ArenaRules) arena).get(ArenaSetting.GRAVITY)).isEqualTo(600.1);
    }

    @Test
    void readsTheKeptFileOfVersion2() throws IOException {
        Mesh slab = Mesh.builder().box(-64, -64, -8, 64, 64, 0.5).build();
        Level level = Level.builder()
                .mesh(Mesh.builder().box(-512, -512, -16, 512, 512, 0).build())
                .mesh(Mesh.builder()
                        .polygon(0, -64, 0, 256, -64, 128, 256, 64, 128)
                        .build()
                        .onlySolid())
                .mesh(slab.onlyDrawn())
                .movingPart(MovingPart.builder("lift", slab)
                        .pivot(8, -4)
                        .moveAndTurn(10, 20, 192, 90, 1.5)
                        .pause(2)
                        .looping()
                        .build())
                .volume("Tür", -136, 8, 20, 100, 90, 40, 30)
                .spawnPoint(-400, 0, 0, 90)
                .spawnPoint(400, 0, 180)
                .build();
        byte[] bytes;
        try (InputStream in = Objects.requireNonNull(getClass().getResourceAsStream("yard-version-2.rules"))) {
            bytes = in.readAllBytes();
        }

        ArenaRules rules = (ArenaRules) MovementRules.fromBytes(bytes);

        assertThat(bytes).startsWith(2);
        assertThat(rules.level()).isEqualTo(level);
        assertThat(rules.get(ArenaSetting.SLOPE_LIMIT)).isEqualTo(50);
    }

    @Test
    void namesWhatIsWrong() {
        assertThatThrownBy(() -> fromHex("")).hasMessageContaining("setup(rules.toBytes())");
        assertThatThrownBy(() -> fromHex("03"))
                .hasMessage("cannot read the movement rules: they are of version 3, not 1 or 2");
        assertThatThrownBy(() -> fromHex("01ffffffff07"))
                .hasMessageEndingWith("the number of sectors is 2147483647; the limit is 131072");
        assertThatThrownBy(() -> fromHex("01ffff07")).hasMessageEndingWith("cut short at 4 bytes");
        assertThatThrownBy(() -> fromHex("ff".repeat(20))).hasMessageEndingWith("is too long");
        assertThatThrownBy(() -> fromHex(VERSION_1_LEVEL + VERSION_1_DOOM + "0000"))
                .hasMessageEndingWith("2 bytes are left over");
        String nodeAsItsOwnChild = VERSION_1_LEVEL.substring(0, VERSION_1_LEVEL.length() - 2) + "01";
        assertThatThrownBy(() -> fromHex(nodeAsItsOwnChild + VERSION_1_DOOM))
                .hasMessageContaining("the node tree has a cycle");
    }

    @Test
    void refusesEveryPrefix() {
        for (MovementRules rules : samples) {
            byte[] whole = rules.toBytes();
            for (int length = 0; length < whole.length; length++) {
                byte[] prefix = Arrays.copyOf(whole, length);
                assertThatThrownBy(() -> MovementRules.fromBytes(prefix)).hasMessageContaining("cut short");
            }
        }
    }

    @Property(seed = "3", tries = 1000)
    void damagedBytesAreRefusedInOneLineOrPlayable(@ForAll long seed) {
        byte[] bytes =
                Damage.to(samples.get(Math.floorMod(seed, samples.size())).toBytes(), seed);
        MovementRules rules;
        try {
            rules = MovementRules.fromBytes(bytes);
        } catch (IllegalArgumentException refusal) {
            assertThat(refusal.getMessage())
                    .startsWith("cannot read the movement rules: ")
                    .hasLineCount(1);
            Damage.countOutcome(false);
            return;
        }
        Damage.assertPlayable(rules);
        Damage.countOutcome(true);
    }

    private static MovementRules fromHex(String hex) {
        return MovementRules.fromBytes(HexFormat.of().parseHex(hex));
    }
}
