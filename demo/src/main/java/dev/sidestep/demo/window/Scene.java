package dev.sidestep.demo.window;

import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.math.Vector3;
import dev.sidestep.demo.game.Instagib;
import dev.sidestep.demo.game.Projectile;
import dev.sidestep.demo.game.Scoreboard;
import dev.sidestep.ecs.SimulationReader;
import dev.sidestep.movement.MovementRules;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongPredicate;

/**
 * All that moves in one frame, whether it comes from a live game or from a recording.
 *
 * @param viewer whose eyes the picture is seen through
 * @param others the other living players
 * @param ghosts where the server last had each player, if that is to be shown
 */
record Scene(MovementRules rules, Fighter viewer, List<Fighter> others, List<Fighter> ghosts, List<Orb> orbs) {
    /** A projectile. */
    record Orb(Vector3 centre, Color colour) {}

    /** Everything in a simulation where {@code source} puts it, with no ghosts. */
    static Scene of(
            Instagib game,
            SimulationReader simulation,
            Fighter.Source source,
            Scoreboard names,
            Fighter viewer,
            LongPredicate isViewersOrb) {
        List<Fighter> others = Fighter.living(simulation, source, names);
        others.removeIf(fighter -> fighter.entity() == viewer.entity());
        List<Orb> orbs = new ArrayList<>();
        if (game.hasWeapons()) {
            simulation.forEach(
                    Projectile.class,
                    orb -> orbs.add(
                            new Orb(source.place(orb), isViewersOrb.test(orb) ? Palette.ACCENT : Palette.FIRE)));
        }
        return new Scene(game.rules(), viewer, others, List.of(), orbs);
    }

    Scene withGhosts(List<Fighter> newGhosts) {
        return new Scene(rules, viewer, others, newGhosts, orbs);
    }
}
