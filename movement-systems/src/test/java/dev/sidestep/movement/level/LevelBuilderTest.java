package dev.sidestep.movement.level;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.sidestep.ecs.Fixed;
import dev.sidestep.movement.MovementRules;
import dev.sidestep.movement.internal.level.LevelParts;
import dev.sidestep.movement.internal.plan.Edge;
import dev.sidestep.movement.internal.plan.Point;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

class LevelBuilderTest {
    static Edge edgeOf(Line line) {
        return new Edge(new Point(line.startX(), line.startY()), new Point(line.endX(), line.endY()));
    }

    private static Level.Builder hall() {
        return Level.builder().room(0, 128, Outline.rectangle(0, 0, 256, 256));
    }

    @Test
    void aRoomIsWalledWithItsFrontsInward() {
        assertThat(hall().build().lines()).hasSize(4).allSatisfy(line -> {
            assertThat(line.hasBack()).isFalse();
            assertThat(edgeOf(line).rightOf(Point.ofUnits(128, 128))).isPositive();
        });
    }

    @Test
    void roomsAreJoinedAlongThePartOfAnEdgeThatTheyShare() {
        Level level = hall().room(8, 96, Outline.rectangle(256, 64, 512, 128)).build();

        assertThat(level.lines())
                .hasSize(9)
                .filteredOn(Line::hasBack)
                .containsExactly(LevelParts.line(
                        Fixed.of(256), Fixed.of(128), Fixed.of(256), Fixed.of(64), 0, 1, false, true, 0));
    }

    @Test
    void aPlatformTakesTheCeilingOfItsRoom() {
        Level level = hall().platform(24, Outline.regular(5, 128, 128, 40)).build();

        assertThat(level.sectors().get(1)).isEqualTo(LevelParts.sector(Fixed.of(24), Fixed.of(128)));
        assertThat(level.lines()).filteredOn(Line::hasBack).hasSize(5);
    }

    @Test
    void aTriggerKeepsItsDirectionOverAnEdgeAndStopsAtWalls() {
        Level level = hall().trigger(7, 128, -50, 128, 300)
                .platform(8, Outline.rectangle(0, 0, 128, 256))
                .fence(128, 256, 128, 0)
                .build();

        assertThat(level.lines())
                .filteredOn(line -> line.trigger() != 0)
                .containsExactly(LevelParts.line(Fixed.of(128), 0, Fixed.of(128), Fixed.of(256), 0, 1, true, true, 7));
    }

    @Property(seed = "1", tries = 60)
    void overlappingShapesAtAnyAngleMakeAClosedLevelWithTheRightSides(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Outline outer = Outline.regular(7, 0, 0, 500);
        Level.Builder builder = Level.builder().room(0, 128, outer);
        Outline last = outer;
        for (int i = 0; i < 12; i++) {
            last = Outline.regular(random.nextInt(3, 8), random.nextInt(400), 0, random.nextInt(30, 200))
                    .turned(15 * random.nextInt(24));
            builder.room(i, 128, last);
        }

        List<Line> top = builder.build().lines().stream()
                .filter(line -> line.front() == 12 || line.back() == 12)
                .toList();

        for (Line line : top) {
            assertThat(last.polygon.contains(edgeOf(line).justRight())).isEqualTo(line.front() == 12);
        }
        assertThat(top.size()).isGreaterThanOrEqualTo(last.polygon.edges().size());
    }

    @Test
    void anOutlineMayNotCrossItselfAtACorner() {
        refused(() -> Outline.of(0, 0, 32, 32, 96, 96, 96, -32, 32, 32, 0, 64), "crosses itself at (32, 32)");
        refused(() -> Outline.of(0, 0, 32, 32, 64, 64, 64, 0, 32, 32, 0, 64), "crosses itself at (32, 32)");
        // Through an edge, along a shared stretch, and twice round.
        refused(() -> Outline.of(0, 0, 96, 96, 96, -32, 32, 32, 0, 64), "crosses itself at (32, 32)");
        refused(() -> Outline.of(0, 0, 32, 32, 64, 32, 128, 96, 128, 0, 64, 32, 32, 32, 0, 64), "itself at (32, 32)");
        refused(() -> Outline.of(0, 0, 64, 0, 0, 64, 0, 0, 64, 0, 0, 64), "crosses itself at");
    }

    /** Written by version 0.1.0: an outline that crosses itself at a corner, and a spawn point inside an obstacle. */
    @Test
    void storedRulesOpenWithGeometryThatTheBuilderRefuses() {
        byte[] stored = Base64.getDecoder()
                .decode(
                        "AQEAgAQJAAAAgAqACgAAAACAFIAUAAAAAAD+JwAAAAD+E4AUAAAAAP4JgAoAAAAAAP4TAADwFbAJ8AEAAAAAAADwAQAAAADuAe4BAAABuBfYCQAAAQEyAQcBAQEBAQEB");
        MovementRules rules = MovementRules.fromBytes(stored);

        assertThat(rules.level().lines()).hasSize(9);
        assertThat(rules.toBytes()).isEqualTo(stored);
    }

    @Test
    void anOutlineMayTouchItself() {
        Outline hourglass = Outline.of(0, 0, 32, 32, 96, -32, 96, 96, 32, 32, 0, 64);

        assertThat(Level.builder().room(0, 128, hourglass).build().lines())
                .hasSize(6)
                .allMatch(line -> hourglass.polygon.contains(edgeOf(line).justRight()));
    }

    @Test
    void refusalsNameThePlace() {
        refused(() -> hall().walls(64, 64, 96, 64, 96, 96).build(), "sector 0 is not closed at (64, 64)");
        refused(() -> Outline.rectangle(0, 0, 40000, 8), "(40000.0, 0.0) is out of range");
        refused(() -> Outline.of(0, 0, 64, 64, 64, 0, 0, 64), "crosses itself at (32, 32)");
        refused(() -> Outline.of(0, 0, 8, 8, 16, 16), "at (0, 0) encloses no area");
        refused(() -> hall().room(64, 0, Outline.rectangle(1, 2, 3, 4)), "(3, 2) has floor 64.0 and ceiling 0.0");
        refused(() -> hall().platform(8, Outline.rectangle(300, 0, 400, 9)), "(400, 0) is not in any room");
        refused(() -> hall().spawnPoint(-1.5, 9, 0).build(), "spawn point at (-1.5, 9) is not in any room");
        refused(
                () -> hall().platform(128, Outline.rectangle(0, 0, 64, 64))
                        .spawnPoint(9, 9, 0)
                        .build(),
                "spawn point at (9, 9) is in sector 1, which has no height");
        refused(() -> hall().fence(300, 0, 400, 0).build(), "line from (300, 0) is not in any room");
        refused(() -> hall().thing(9, 9, 500).build(), "thing at (9, 9) has radius 500");
        refused(() -> Level.builder().build(), "has 0 sectors");
    }

    @Test
    void partsPastALimitAreRefused() {
        List<Sector> sectors = List.of(LevelParts.sector(0, 1));
        Line across = LevelParts.line(Integer.MIN_VALUE, 0, Integer.MAX_VALUE, 0, 0, Sector.NONE, false, false, 0);
        Line astray = LevelParts.line(0, 0, 1, 1, 0, 3, false, true, 0);

        refused(() -> LevelParts.level(sectors, Collections.nCopies(2000, across), List.of(), List.of()), "add up to");
        refused(
                () -> LevelParts.level(sectors, List.of(astray), List.of(), List.of()),
                "line 0 at (0, 0) names sector 3");
    }

    private static void refused(ThrowingCallable action, String message) {
        assertThatIllegalArgumentException().isThrownBy(action).withMessageContaining(message);
    }
}
