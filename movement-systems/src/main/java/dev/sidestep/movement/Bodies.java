package dev.sidestep.movement;

import com.artemis.World;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.ecs.SimulationReader;
import dev.sidestep.movement.component.Body;
import dev.sidestep.movement.component.Movement;
import dev.sidestep.movement.internal.system.BodyIndexSystem;
import dev.sidestep.movement.level.SpawnPoint;

/**
 * Puts the bodies of one simulation in their places. A system that moves a body or changes {@link Body#SOLID} should do
 * so here, so that collisions and rays know at once. It belongs to the simulation's thread, and allocates nothing.
 *
 * <p>Methods take an entity id, not a row, and throw {@link IllegalArgumentException} unless the entity has a {@link
 * Body} and a {@link Movement}. On a client only a system may call them.
 */
public final class Bodies {
    final BodyIndexSystem index;

    Bodies(BodyIndexSystem index) {
        this.index = index;
    }

    /**
     * For use between ticks. Rays see the changes made to the simulation up to this call, so ask again after others.
     *
     * @throws IllegalArgumentException if the game has no {@link MovementRules}
     */
    public static Bodies of(Simulation simulation) {
        return upToDate(simulation);
    }

    /**
     * For a system to keep. It passes its {@code world} in {@code initialize}, since it has none before.
     *
     * @throws IllegalArgumentException if the game has no {@link MovementRules}
     */
    public static Bodies of(World world) {
        return (Bodies) MovementRules.systemOf(world, BodyIndexSystem.class).facade();
    }

    static Bodies upToDate(SimulationReader simulation) {
        Bodies bodies = of(simulation.world());
        // Asking for a system tells it of every change so far.
        simulation.system(BodyIndexSystem.class);
        return bodies;
    }

    /**
     * Stands a body at rest on the floor at a point, with the point's yaw and ready to dodge. The yaw lasts until the
     * next input, so a client should turn its controls to match.
     *
     * @throws IllegalArgumentException if the point is outside the level
     */
    public void respawn(long entity, SpawnPoint point) {
        index.respawn(entity, point);
    }

    /**
     * Puts a body at a fixed-point place, held between the floor and the ceiling there. It keeps its velocity, and is never drawn or hit on the way. One that a mesh or a moving part leaves no room for is put beside that place, or on the nearest floor under or over it.
     *
     * @throws IllegalArgumentException if the place is outside the level
     */
    public void teleport(long entity, int x, int y, int z) {
        index.teleport(entity, x, y, z);
    }

    /** Writes {@link Body#SOLID}, which decides whether other bodies and rays meet this one. */
    public void setSolid(long entity, boolean solid) {
        index.setSolid(entity, solid);
    }
}
