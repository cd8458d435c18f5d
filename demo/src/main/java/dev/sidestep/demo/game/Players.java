package dev.sidestep.demo.game;

import dev.sidestep.ecs.SimulationReader;
import dev.sidestep.movement.component.Body;
import java.util.ArrayList;
import java.util.List;

/** The entities of the people and NPCs in the arena, oldest first. Reading it allocates nothing. */
final class Players {
    private final List<Long> entities = new ArrayList<>();

    void add(long entity) {
        entities.add(entity);
    }

    void remove(long entity) {
        entities.remove(Long.valueOf(entity));
    }

    int size() {
        return entities.size();
    }

    long get(int index) {
        return entities.get(index);
    }

    static boolean isAlive(SimulationReader simulation, long entity) {
        return simulation.exists(entity) && simulation.get(entity, Body.SOLID) != 0;
    }
}
