package dev.sidestep.movement.internal.spatial;

import static dev.sidestep.ecs.Simulation.NO_ENTITY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sidestep.ecs.Fixed;
import dev.sidestep.movement.internal.geometry.Cylinder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BodyGridTest {
    private final BodyGrid grid = new BodyGrid();
    private final CandidateList found = new CandidateList();

    @Test
    void thePrefetchStopsAFewBodiesDownAChain() {
        grid.reserve(1000);
        for (int row = 0; row < 1000; row++) {
            put(row, 64, 64, 16);
        }

        grid.prefetch(new int[] {Fixed.of(64)}, new int[] {Fixed.of(64)}, 1, 0, found);

        // The chain runs from the newest body, and the scratch list is left where the walk ended.
        assertThat(entitiesFound()).containsOnly(1000L - BodyGrid.PREFETCH_DEPTH);
    }

    @Test
    void aSearchAmongSmallBodiesLooksAtFew() {
        grid.reserve(10_000);
        for (int row = 0; row < 10_000; row++) {
            put(row, row % 100 * 8, row / 100 * 8, 2);
        }
        CandidateList visited = new CandidateList();

        grid.gather(Fixed.of(380), Fixed.of(380), Fixed.of(388), Fixed.of(388), NO_ENTITY, found, visited);

        assertThat(found.size()).isOne();
        assertThat(visited.size()).isLessThanOrEqualTo(64);
    }

    @Test
    void itFindsEachBodyInABoxOnceAsBodiesMoveGrowAndGo() {
        Random random = new Random(1);
        Map<Integer, Cylinder> bodies = new HashMap<>();
        for (int step = 0; step < 6000; step++) {
            int rows = 50 + step / 10;
            grid.reserve(rows);
            int row = random.nextInt(rows);
            if (random.nextInt(3) == 0) {
                grid.remove(row);
                bodies.remove(row);
            } else {
                bodies.put(
                        row,
                        put(row, random.nextInt(900) - 450, random.nextInt(200), 1 + random.nextInt(1 + step / 300)));
            }
            long west = Fixed.of(random.nextInt(900) - 600);
            long east = west + Fixed.of(random.nextInt(700));

            found.clear();
            grid.gather(west, 0, east, Fixed.of(20), NO_ENTITY, found);

            assertThat(entitiesFound())
                    .isEqualTo(bodies.values().stream()
                            .filter(body -> body.x + body.radius >= west && body.x - body.radius <= east)
                            .filter(body -> body.y - body.radius <= Fixed.of(20))
                            .map(body -> body.entity)
                            .sorted()
                            .toList());
        }
    }

    private Cylinder put(int row, int x, int y, int radius) {
        Cylinder body = new Cylinder();
        body.set(row + 1, Fixed.of(x), Fixed.of(y), 0, Fixed.of(radius), Fixed.ONE);
        grid.put(row, body);
        return body;
    }

    private List<Long> entitiesFound() {
        return IntStream.range(0, found.size())
                .mapToObj(i -> grid.entity(found.get(i)))
                .sorted()
                .toList();
    }
}
