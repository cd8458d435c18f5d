package dev.sidestep.demo.picture;

import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.math.Vector3;
import dev.sidestep.demo.game.Scoreboard;
import dev.sidestep.demo.game.Weapon;
import dev.sidestep.ecs.Field;
import dev.sidestep.ecs.SimulationReader;
import dev.sidestep.movement.component.Body;
import dev.sidestep.movement.component.Dodge;
import dev.sidestep.movement.component.Movement;
import java.util.ArrayList;
import java.util.List;

/** A player as one frame shows it, in units and radians. */
public record Fighter(
        long entity,
        String name,
        Color colour,
        Vector3 feet,
        float yaw,
        float pitch,
        boolean isDodging,
        boolean isAlive) {
    public static final float RADIUS_UNITS = 16;
    public static final float HEIGHT_UNITS = 56;
    public static final float EYE_UNITS = (float) (HEIGHT_UNITS * Weapon.EYE_SHARE);

    /** Gives fields as they are to be drawn: a client's view, or a recording's. */
    @FunctionalInterface
    public interface Source {
        double get(long entity, Field field);

        default Vector3 place(long entity) {
            return new Vector3(
                    (float) get(entity, Movement.X), (float) get(entity, Movement.Y), (float) get(entity, Movement.Z));
        }
    }

    public static Fighter of(long entity, Source source, Scoreboard names) {
        return new Fighter(
                entity,
                names.nameOf(entity),
                Palette.ofPlayer(entity, names.sideOf(entity)),
                source.place(entity),
                (float) source.get(entity, Movement.YAW),
                (float) source.get(entity, Movement.PITCH),
                source.get(entity, Dodge.STATE) == Dodge.ACTIVE,
                source.get(entity, Body.SOLID) != 0);
    }

    public static List<Fighter> living(SimulationReader simulation, Source source, Scoreboard names) {
        List<Fighter> fighters = new ArrayList<>();
        simulation.forEach(Body.class, entity -> fighters.add(of(entity, source, names)));
        fighters.removeIf(fighter -> !fighter.isAlive);
        return fighters;
    }

    public Fighter looking(float newYaw, float newPitch) {
        return new Fighter(entity, name, colour, feet, newYaw, newPitch, isDodging, isAlive);
    }

    public Vector3 above(float units) {
        return feet.cpy().add(0, 0, units);
    }
}
