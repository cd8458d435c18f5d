package dev.sidestep.demo.picture;

import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.math.Matrix4;
import com.badlogic.gdx.math.Vector3;
import dev.sidestep.demo.game.Instagib;
import dev.sidestep.demo.game.Pickup;
import dev.sidestep.demo.game.Projectile;
import dev.sidestep.demo.game.Scoreboard;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.ecs.SimulationReader;
import dev.sidestep.movement.MovementRules;
import dev.sidestep.movement.MovingParts;
import dev.sidestep.movement.level.Level;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that moves in one frame, whether it comes from a live game or from a recording.
 *
 * @param movingParts for rays, which meet them as of the last tick
 * @param viewer whose eyes the picture is seen through
 * @param others the other living players
 * @param ghosts where the server last had each player, if that is to be shown
 * @param ctf null in another mode
 */
public record Scene(
        MovementRules rules,
        MovingParts movingParts,
        Fighter viewer,
        List<Fighter> others,
        List<Ghost> ghosts,
        List<Orb> orbs,
        List<PickupSpot> pickups,
        List<PartPose> parts,
        @Nullable CtfScene ctf) {
    /** A projectile. */
    public record Orb(Vector3 centre, Color colour) {}

    /** A player as last received, and whether the client draws it ahead of that. */
    public record Ghost(Fighter fighter, boolean isPredicted) {}

    /** A pickup, or the place that it will come back to. */
    public record PickupSpot(long entity, Vector3 centre, boolean isTaken) {}

    /** A moving part, by its number in the level, and what takes its meshes to where they are. */
    public record PartPose(int number, Matrix4 pose) {}

    /** Everything in a simulation where {@code source} puts it, and the moving parts as of {@code shownTick}, with no ghosts. */
    public static Scene of(
            Instagib game,
            SimulationReader simulation,
            Fighter.Source source,
            double shownTick,
            Scoreboard names,
            Fighter viewer) {
        List<Fighter> others = Fighter.living(simulation, source, names);
        others.removeIf(fighter -> fighter.entity() == viewer.entity());
        List<Orb> orbs = new ArrayList<>();
        if (game.hasWeapons()) {
            simulation.forEach(Projectile.class, orb -> {
                boolean isViewers = simulation.get(orb, Projectile.OWNER) == viewer.entity();
                orbs.add(new Orb(source.place(orb), isViewers ? Palette.ACCENT : Palette.FIRE));
            });
        }
        List<PickupSpot> pickups = new ArrayList<>();
        if (game.hasPickups()) {
            simulation.forEach(
                    Pickup.class,
                    pickup -> pickups.add(
                            new PickupSpot(pickup, source.place(pickup), source.get(pickup, Pickup.TAKEN) != 0)));
        }
        return new Scene(
                game.rules(),
                MovingParts.of(simulation),
                viewer,
                others,
                List.of(),
                orbs,
                pickups,
                poses(game.rules().level(), MovingParts.of(simulation), shownTick),
                game.isCtf() ? CtfScene.of(simulation, source, viewer.entity()) : null);
    }

    public Scene withGhosts(List<Ghost> newGhosts) {
        return new Scene(rules, movingParts, viewer, others, newGhosts, orbs, pickups, parts, ctf);
    }

    private static List<PartPose> poses(Level level, MovingParts parts, double tick) {
        List<PartPose> poses = new ArrayList<>();
        for (int i = 0; i < level.movingParts().size(); i++) {
            long part = parts.entity(level.movingParts().get(i).name());
            if (part != Simulation.NO_ENTITY) {
                double[] at = parts.pose(part, tick, new double[4]);
                Matrix4 pose = new Matrix4().translate((float) at[0], (float) at[1], (float) at[2]);
                poses.add(new PartPose(i, pose.rotateRad(Vector3.Z, (float) at[3])));
            }
        }
        return poses;
    }
}
