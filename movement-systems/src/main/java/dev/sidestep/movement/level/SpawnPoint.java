package dev.sidestep.movement.level;

/**
 * A place where a body can start, on the floor. Coordinates are fixed point.
 *
 * @param facing an {@link dev.sidestep.ecs.Angle}
 */
public record SpawnPoint(int x, int y, int facing) {}
