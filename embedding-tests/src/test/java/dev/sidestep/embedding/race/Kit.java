package dev.sidestep.embedding.race;

import dev.sidestep.ecs.Field;
import dev.sidestep.ecs.Game;
import dev.sidestep.ecs.SimComponent;
import dev.sidestep.ecs.Simulation;
import java.util.List;

/** A component whose fields no code reads, and none of which is a plain constant. It prints a hash of its state. */
public final class Kit extends SimComponent {
    static final Field[] SHOES = {field("shoes", 1)};
    static final Bottle BOTTLE = new Bottle();

    static final class Spares {
        static final List<Field> LACES = List.of(field("laces", 2));
    }

    static Field field(String name, int initial) {
        return Field.integer(name, 0, 9).startingAt(initial);
    }

    public static void main(String[] args) {
        Simulation simulation =
                Simulation.create(Game.builder().components(Kit.class).build());
        simulation.spawn(Kit.class);
        simulation.step();
        System.out.println(simulation.hash());
    }
}
