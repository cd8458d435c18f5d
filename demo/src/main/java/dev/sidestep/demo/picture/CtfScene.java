package dev.sidestep.demo.picture;

import com.badlogic.gdx.math.Vector3;
import dev.sidestep.demo.ctf.Flag;
import dev.sidestep.demo.ctf.Grenade;
import dev.sidestep.demo.ctf.Inventory;
import dev.sidestep.demo.ctf.Marker;
import dev.sidestep.demo.ctf.Round;
import dev.sidestep.demo.ctf.Side;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.ecs.SimulationReader;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What capture the flag adds to a {@link Scene}.
 *
 * @param markers those of the viewer's team
 * @param inventory the viewer's, which is empty in a game without weapons
 */
public record CtfScene(
        Side side,
        List<Banner> flags,
        List<Vector3> markers,
        List<Vector3> grenades,
        List<Inventory.Item> inventory,
        Tally round) {
    /** A flag, with the foot of its pole and its base. */
    public record Banner(Side side, Flag.State state, long carrier, Vector3 foot, Vector3 home) {}

    /** How the round stands. */
    public record Tally(int number, boolean isOver, long secondsLeft, int red, int blue) {
        public int captures(Side side) {
            return side == Side.RED ? red : blue;
        }

        /** Null in a draw. */
        public @Nullable Side leader() {
            return red == blue ? null : red > blue ? Side.RED : Side.BLUE;
        }
    }

    static CtfScene of(SimulationReader simulation, Fighter.Source source, long viewer) {
        Side side = Side.of(simulation, viewer);
        List<Banner> flags = new ArrayList<>();
        simulation.forEach(Flag.class, flag -> flags.add(banner(simulation, source, flag)));
        List<Vector3> markers = new ArrayList<>();
        // A recording has both teams' markers.
        simulation.forEach(Marker.class, marker -> {
            if (Side.of(simulation, marker) == side) {
                markers.add(source.place(marker));
            }
        });
        List<Vector3> grenades = new ArrayList<>();
        simulation.forEach(Grenade.class, grenade -> grenades.add(source.place(grenade)));
        List<Inventory.Item> inventory = simulation.has(viewer, Inventory.class)
                ? Inventory.SLOTS.stream()
                        .map(slot -> simulation.get(viewer, slot))
                        .toList()
                : List.of();
        return new CtfScene(side, flags, markers, grenades, inventory, tally(simulation));
    }

    private static Banner banner(SimulationReader simulation, Fighter.Source source, long flag) {
        Vector3 home = new Vector3(
                (float) source.get(flag, Flag.HOME.get(0)), (float) source.get(flag, Flag.HOME.get(1)), (float)
                        source.get(flag, Flag.HOME.get(2)));
        return new Banner(
                Side.of(simulation, flag),
                simulation.get(flag, Flag.STATE),
                simulation.parentOf(flag),
                source.place(flag),
                home);
    }

    private static Tally tally(SimulationReader simulation) {
        long ticksLeft = Math.max(0, simulation.get(Simulation.MATCH, Round.END_TICK) - simulation.tick());
        int tickRateHz = simulation.game().tickRateHz();
        return new Tally(
                simulation.get(Simulation.MATCH, Round.NUMBER),
                simulation.is(Simulation.MATCH, Round.IS_OVER),
                (ticksLeft + tickRateHz - 1) / tickRateHz,
                Round.captures(simulation, Side.RED),
                Round.captures(simulation, Side.BLUE));
    }
}
