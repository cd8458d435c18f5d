package dev.sidestep.movement;

import com.artemis.World;
import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.SimulationReader;
import dev.sidestep.movement.internal.geometry.Vector;
import dev.sidestep.movement.internal.mesh.LivePart;
import dev.sidestep.movement.internal.system.TravelSystem;
import dev.sidestep.movement.level.MovingPart;
import java.util.Arrays;
import java.util.List;

/**
 * Starts, stops and locates the {@link MovingPart}s of one simulation. It belongs to the simulation's thread, and allocates nothing.
 *
 * <pre>{@code
 * if (get(Touch.VOLUME, row) == doorway) {
 *     parts.forward(parts.entity("door"));
 * }
 * }</pre>
 *
 * <p>A change takes effect in the next tick, and on a client only a system may make one. Methods throw {@link
 * IllegalArgumentException} for an entity that is not a moving part.
 */
public final class MovingParts {
    private static final int POSE_LENGTH = 4;

    final TravelSystem travel;
    private final Vector origin = new Vector();

    MovingParts(TravelSystem travel) {
        this.travel = travel;
    }

    /**
     * For use between ticks, on any peer. It knows of the parts that were spawned up to this call.
     *
     * @throws IllegalArgumentException if the game has no {@link MovementRules}
     */
    public static MovingParts of(SimulationReader simulation) {
        MovingParts parts = of(simulation.world());
        // Asking for a system tells it of every change so far.
        simulation.system(TravelSystem.class);
        return parts;
    }

    /**
     * For a system to keep. It passes its {@code world} in {@code initialize}, since it has none before.
     *
     * @throws IllegalArgumentException if the game has no {@link MovementRules}
     */
    public static MovingParts of(World world) {
        return (MovingParts) MovementRules.systemOf(world, TravelSystem.class).facade();
    }

    /**
     * The entity of the part with a name. It is {@link dev.sidestep.ecs.Simulation#NO_ENTITY} before {@link MovementRules#spawnMovingParts}, after
     * it has been despawned, and on a client that has yet to be sent it.
     *
     * @throws IllegalArgumentException if the level has no part of that name
     */
    public long entity(String name) {
        for (LivePart part : travel.locateParts()) {
            if (part.part.name().equals(name)) {
                return part.entity;
            }
        }
        List<String> names = Arrays.stream(travel.locateParts())
                .map(part -> part.part.name())
                .toList();
        throw new IllegalArgumentException("the level has no moving part named " + name + "; it has " + names);
    }

    /** The part that an entity is. */
    public MovingPart part(long entity) {
        return travel.part(entity).part;
    }

    /** Sends it to the end of its path. If it is there, and the path ends where it starts, it goes round once more. */
    public void forward(long entity) {
        travel.start(entity, 1, false);
    }

    /** Sends it back to the start of its path. */
    public void back(long entity) {
        travel.start(entity, -1, false);
    }

    /** Keeps it going: round and round if its path ends where it starts, and otherwise to and fro. */
    public void loop(long entity) {
        travel.start(entity, 1, true);
    }

    /** Stops it where it is. */
    public void stop(long entity) {
        travel.start(entity, 0, false);
    }

    /** 1 while it goes forward along its path, pauses included, -1 while it goes back, and 0 when it has stopped. */
    public int direction(long entity) {
        return travel.direction(entity);
    }

    /** How much of its path's time lies behind it, from 0 to {@link Fixed#ONE}. */
    public int progress(long entity) {
        return (int) (travel.place(entity) * Fixed.ONE / travel.part(entity).timetable.lengthTicks);
    }

    /**
     * Where to draw it at a time, such as a view's {@code shownTick()}. It fills an array with x, y and z in units and an angle in
     * radians, and returns it: turn the part's meshes anticlockwise about the level's origin by the angle, and then move them.
     */
    public double[] pose(long entity, double tick, double[] into) {
        if (into.length < POSE_LENGTH) {
            throw new IllegalArgumentException(
                    "a pose needs an array of " + POSE_LENGTH + " doubles, not " + into.length);
        }
        LivePart part = travel.part(entity);
        part.timetable.poseAt(travel.placeAt(entity, tick), part.scratchPose);
        part.scratchPose.apply(origin.set(0, 0, 0));
        into[0] = origin.x;
        into[1] = origin.y;
        into[2] = origin.z;
        into[3] = part.scratchPose.turnRadians();
        return into;
    }
}
