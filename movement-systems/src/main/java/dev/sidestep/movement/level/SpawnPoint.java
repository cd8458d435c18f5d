package dev.sidestep.movement.level;

import dev.sidestep.movement.internal.Units;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A place where a body can start, on the floor. Immutable. */
public final class SpawnPoint {
    private final int x;
    private final int y;
    private final int yaw;

    SpawnPoint(int x, int y, int yaw) {
        this.x = x;
        this.y = y;
        this.yaw = yaw;
    }

    /** A point that is worked out in play, from raw values such as a body's or a ray's: fixed point, and an angle. */
    public static SpawnPoint ofFixed(int x, int y, int yaw) {
        return new SpawnPoint(x, y, yaw);
    }

    /** How far east it is, in fixed point. */
    public int x() {
        return x;
    }

    /** How far north it is, in fixed point. */
    public int y() {
        return y;
    }

    /** The {@link dev.sidestep.ecs.Angle} that a body faces there, anticlockwise from east. */
    public int yaw() {
        return yaw;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof SpawnPoint that && x == that.x && y == that.y && yaw == that.yaw;
    }

    @Override
    public int hashCode() {
        return Objects.hash(x, y, yaw);
    }

    @Override
    public String toString() {
        return "SpawnPoint at " + Units.place(x, y);
    }
}
