package dev.sidestep.ecs;

import dev.sidestep.ecs.internal.engine.Engine;
import dev.sidestep.ecs.internal.schema.Schema;
import dev.sidestep.ecs.internal.storage.Table;
import java.util.LinkedHashMap;
import java.util.Map;

/** The part of a {@link RollbackCheck} that finds values out of range. A later system of the tick may still mend one. */
final class RangeCheck {
    private record Place(long entity, int lane) {}

    private final Engine engine;
    private final Schema schema;
    private final Table table;

    /** The values that are out of range now, each with the system after which it first was. */
    private Map<Place, String> culprits = Map.of();

    RangeCheck(Engine engine) {
        this.engine = engine;
        schema = engine.schema();
        table = engine.table();
    }

    void passed(String system) {
        Map<Place, String> found = new LinkedHashMap<>();
        for (int lane = 0; lane < schema.laneCount(); lane++) {
            for (int row = 0; row < table.rowLimit(); row++) {
                if (schema.hasLane(table.mask(row), lane) && !schema.field(lane).allows(table.column(lane)[row])) {
                    Place place = new Place(table.id(row), lane);
                    found.put(place, culprits.getOrDefault(place, system));
                }
            }
        }
        culprits = found;
    }

    void check() {
        culprits.forEach((place, system) -> {
            int value = table.column(place.lane)[table.row(place.entity)];
            throw new AssertionError("In tick " + engine.tick() + ", " + system + " wrote to a column for entity "
                    + Simulation.describe(place.entity) + ", but "
                    + schema.outOfRange(place.lane, value).getMessage() + ". A server would refuse to send it.");
        });
    }
}
