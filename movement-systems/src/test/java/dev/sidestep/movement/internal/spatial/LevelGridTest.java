package dev.sidestep.movement.internal.spatial;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidestep.ecs.Fixed;
import dev.sidestep.movement.internal.level.LevelParts;
import dev.sidestep.movement.level.Level;
import dev.sidestep.movement.level.Line;
import dev.sidestep.movement.level.Outline;
import dev.sidestep.movement.level.Sector;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class LevelGridTest {
    private static final int HALF_UNITS = 800;
    private static final int HALF = HALF_UNITS * Fixed.ONE;

    private static Level scattered(SplittableRandom random) {
        Level.Builder level =
                Level.builder().room(0, 256, Outline.rectangle(-HALF_UNITS, -HALF_UNITS, HALF_UNITS, HALF_UNITS));
        for (int x = -600; x <= 600; x += 200) {
            for (int y = -600; y <= 600; y += 200) {
                Outline shape = Outline.rectangle(-64, -random.nextInt(1, 48), 64, 0)
                        .turned(15 * random.nextInt(24))
                        .moved(x, y);
                if (random.nextBoolean()) {
                    level.pillar(shape);
                } else {
                    level.platform(16, shape);
                }
            }
        }
        return level.build();
    }

    /** Half of the points lie at the edges of the squares, where rounding decides. */
    @Property(seed = "1", tries = 20)
    void aClearingGivesTheSectorThatTheLinesDo(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Level level = scattered(random);
        LevelGrid grid = new LevelGrid(level);
        SectorIndex byLinesAlone = new SectorIndex(grid, false);

        assertThat(SectorCache.appliesTo(level)).isTrue();
        for (int i = 0; i < 20_000; i++) {
            int step = i % 2 == 0 ? 1 : 16 * Fixed.ONE;
            int x = random.nextInt(-HALF, HALF) / step * step - random.nextInt(2);
            int y = random.nextInt(-HALF, HALF) / step * step - random.nextInt(2);
            assertThat(grid.sectorAt(x, y)).isEqualTo(byLinesAlone.sectorAt(x, y));
        }
    }

    @Example
    void aPointKeepsItsSectorWhereTheRoomsOfAMapFileOverlap() {
        List<Line> lines = new ArrayList<>(room(0, 0, 300));
        lines.addAll(room(1, 150, 512));
        List<Sector> sectors = List.of(LevelParts.sector(0, HALF), LevelParts.sector(0, HALF));
        Level level = LevelParts.withAttachment(LevelParts.level(sectors, lines, List.of(), List.of()), "indexes");

        assertThat(new LevelGrid(level).sectorAt(Fixed.of(332), Fixed.of(332))).isEqualTo(1);
    }

    private static List<Line> room(int sector, int lowUnits, int highUnits) {
        int[] edges = {Fixed.of(lowUnits), Fixed.of(lowUnits), Fixed.of(highUnits), Fixed.of(highUnits)};
        return IntStream.range(0, 4)
                .mapToObj(i -> LevelParts.line(
                        edges[i],
                        edges[(i + 1) % 4],
                        edges[(i + 1) % 4],
                        edges[(i + 2) % 4],
                        sector,
                        Sector.NONE,
                        false,
                        false,
                        0))
                .toList();
    }

    @Example
    void aLevelWithAGapHasNoClearings() {
        Level whole = scattered(new SplittableRandom(1));
        List<Line> allButOne = whole.lines().subList(1, whole.lines().size());

        assertThat(SectorCache.appliesTo(LevelParts.level(whole.sectors(), allButOne, List.of(), List.of())))
                .isFalse();
    }

    /** Boxes of every size, up to more than the span at which an entry's sides wrap around. */
    @Property(seed = "2", tries = 20)
    void gatheringFindsEveryLineThatReachesIntoABox(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Level level = scattered(random);
        LevelGrid grid = new LevelGrid(level);
        CandidateList found = new CandidateList();

        for (int i = 0; i < 300; i++) {
            int west = random.nextInt(-HALF - 64 * Fixed.ONE, HALF);
            int south = random.nextInt(-HALF - 64 * Fixed.ONE, HALF);
            int size = random.nextInt(1, Fixed.ONE << random.nextInt(5, 12));
            Rectangle2D box = new Rectangle2D.Double(west, south, size, size);
            grid.gather(west, south, west + size, south + size, found);

            List<Integer> reaching = IntStream.range(0, level.lines().size())
                    .filter(number -> {
                        Line line = level.lines().get(number);
                        return box.intersectsLine(line.startX(), line.startY(), line.endX(), line.endY());
                    })
                    .boxed()
                    .toList();
            assertThat(IntStream.range(0, found.size()).map(found::get).boxed().toList())
                    .containsAll(reaching);
        }
    }
}
