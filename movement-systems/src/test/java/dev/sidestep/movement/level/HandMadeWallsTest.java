package dev.sidestep.movement.level;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.sidestep.ecs.Fixed;
import dev.sidestep.movement.ArenaRules;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

class HandMadeWallsTest {
    private static final double[] OBSTACLE = {96, 96, 160, 96, 160, 160, 96, 160, 96, 96};
    private static final double[] PEN = {96, 96, 96, 160, 160, 160, 160, 96, 96, 96};

    private static Level.Builder hall() {
        return Level.builder().room(0, 128, Outline.rectangle(0, 0, 256, 256));
    }

    @Test
    void aPlatformLiesOnEverySideOfWallsWhicheverCameFirst() {
        Outline platform = Outline.rectangle(32, 32, 224, 224);
        Level level = hall().walls(OBSTACLE).platform(16, platform).build();

        assertThat(sectorsAcross(level, 16, 64, 128, 192, 240)).containsExactly(0, 1, Sector.NONE, 1, 0);
        assertThat(level)
                .isEqualTo(hall().platform(16, platform).walls(OBSTACLE).build());
    }

    @Test
    void aWallOfNoThicknessFacesTheFloorOnEachSide() {
        Level level = hall().walls(128, 32, 128, 224, 128, 32)
                .platform(16, Outline.rectangle(128, 64, 192, 192))
                .build();

        assertThat(sectorsAcross(level, 120, 136, 200)).containsExactly(0, 1, 0);
        assertThat(level.lines())
                .filteredOn(line -> line.startX() == Fixed.of(128) && line.endX() == line.startX())
                .noneMatch(Line::hasBack)
                .extracting(Line::front)
                .containsExactly(0, 1, 0, 0);
    }

    @Test
    void clockwiseWallsShutOutTheRestOfTheirRoomOnly() {
        Level.Builder builder = hall().walls(PEN)
                .room(0, 128, Outline.rectangle(300, 0, 400, 256))
                .spawnPoint(128, 128, 0)
                .spawnPoint(350, 128, 0);

        assertThat(sectorsAcross(builder.build(), 64, 128, 192, 350)).containsExactly(Sector.NONE, 0, Sector.NONE, 1);
        assertThatIllegalArgumentException()
                .isThrownBy(builder.spawnPoint(64, 128, 0)::build)
                .withMessageContaining("(64, 128) is not in any room: it is behind hand-made walls");
    }

    @Test
    void aCourtyardInsideAnObstacleIsOpen() {
        Level level = hall().walls(32, 32, 224, 32, 224, 224, 32, 224, 32, 32)
                .walls(PEN)
                .spawnPoint(128, 128, 0)
                .build();

        assertThat(sectorsAcross(level, 16, 64, 128, 192, 240)).containsExactly(0, Sector.NONE, 0, Sector.NONE, 0);
    }

    @Test
    void aSpawnPointInsideAnObstacleIsRefused() {
        assertThatIllegalArgumentException()
                .isThrownBy(hall().spawnPoint(128, 128, 0).walls(OBSTACLE)::build)
                .withMessageContaining("spawn point at (128, 128) is not in any room");
    }

    @Test
    void longWallsAreSplitAsThoseOfAPillarAre() {
        Outline field = Outline.rectangle(-15000, -500, 15000, 500);
        Level walled = Level.builder()
                .room(0, 128, field)
                .walls(-14000, 0, 14000, 0, 14000, 64, -14000, 64, -14000, 0)
                .build();
        Level pillared = Level.builder()
                .room(0, 128, field)
                .pillar(Outline.rectangle(-14000, 0, 14000, 64))
                .build();

        assertThat(walled.lines()).hasSize(20).containsExactlyInAnyOrderElementsOf(pillared.lines());
    }

    /** The order and the cuts of lines decide how the Doom rules slide. The hash is that of version 0.1.0's bytes. */
    @Test
    void wallsWithinOneSectorAreKeptAsTheyWereGiven() {
        Level level = hall().platform(8, Outline.regular(5, 40, 40, 30))
                .walls(OBSTACLE)
                .trigger(3, 128, -10, 128, 300)
                .walls(200, 20, 230, 90.5, 200, 20)
                .fence(180, 60, 250, 50)
                .build();

        assertThat(Arrays.hashCode(ArenaRules.builder(level).build().toBytes())).isEqualTo(1972292503);
    }

    private static int[] sectorsAcross(Level level, int... xs) {
        ArenaRules rules = ArenaRules.builder(level).build();
        return Arrays.stream(xs)
                .map(x -> rules.sectorAt(Fixed.of(x), Fixed.of(130)))
                .toArray();
    }
}
