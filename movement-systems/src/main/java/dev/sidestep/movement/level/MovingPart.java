package dev.sidestep.movement.level;

import dev.sidestep.ecs.Fixed;
import dev.sidestep.movement.internal.Facade;
import dev.sidestep.movement.internal.Internals;
import dev.sidestep.movement.internal.geometry.Box;
import dev.sidestep.movement.internal.geometry.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A lift, a door or a platform: meshes, and the path that they follow when a system starts them. Immutable.
 *
 * <pre>{@code
 * MovingPart lift = MovingPart.builder("lift", Mesh.builder().box(0, 0, -8, 128, 128, 0).build())
 *         .move(0, 0, 192, 1.5)
 *         .pause(2)
 *         .move(0, 0, -192, 1.5)
 *         .build();
 * }</pre>
 */
public final class MovingPart extends Facade<Path> {
    private final String name;
    private final List<Mesh> meshes;

    private MovingPart(String name, List<Mesh> meshes, Path path) {
        super(path);
        this.name = name;
        this.meshes = meshes;
    }

    /** Starts on a part with no path yet. Its meshes are given where they are in the level at the start of the path. */
    public static Builder builder(String name, Mesh... meshes) {
        return new Builder(name, List.of(meshes));
    }

    /** What the level calls it. No two parts of a level share a name. */
    public String name() {
        return name;
    }

    /** Its shape, at the start of its path. */
    public List<Mesh> meshes() {
        return meshes;
    }

    /** Whether it loops from the moment that it is spawned, rather than wait to be started. */
    public boolean startsLooping() {
        return Internals.of(this).startsLooping();
    }

    /** Whether its path ends where it starts, so that it needs no sending back. */
    public boolean endsWhereItStarts() {
        return Internals.of(this).isClosed();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof MovingPart that
                && name.equals(that.name)
                && meshes.equals(that.meshes)
                && Internals.of(this).equals(Internals.of(that));
    }

    @Override
    public int hashCode() {
        return Objects.hash(name, meshes);
    }

    @Override
    public String toString() {
        return "MovingPart " + name;
    }

    /** Lays out a path, in units, degrees and seconds. Each leg starts where the last one ended. Not thread-safe. */
    public static final class Builder {
        private final String name;
        private final List<Mesh> meshes;
        private final List<Path.Leg> legs = new ArrayList<>();
        private final Box bounds = new Box();
        private double pivotX;
        private double pivotY;
        private boolean startsLooping;

        private Builder(String name, List<Mesh> meshes) {
            this.name = LevelChecks.checkName(name);
            this.meshes = meshes;
            meshes.forEach(mesh -> bounds.add(Internals.of(mesh).bounds()));
            if (bounds.isEmpty()) {
                throw new IllegalArgumentException("moving part " + name + " has no triangles");
            }
            pivotX = Fixed.toUnits((long) bounds.minX + bounds.maxX) / 2;
            pivotY = Fixed.toUnits((long) bounds.minY + bounds.maxY) / 2;
        }

        /** Puts the upright axis that it turns about, such as a door's hinge. By default that is in its middle. */
        public Builder pivot(double x, double y) {
            pivotX = x;
            pivotY = y;
            return this;
        }

        /** Adds a leg in a straight line. */
        public Builder move(double dx, double dy, double dz, double seconds) {
            return moveAndTurn(dx, dy, dz, 0, seconds);
        }

        /** Adds a leg that turns it anticlockwise. */
        public Builder turn(double degrees, double seconds) {
            return moveAndTurn(0, 0, 0, degrees, seconds);
        }

        /** Adds a leg that does both at once. */
        public Builder moveAndTurn(double dx, double dy, double dz, double degrees, double seconds) {
            legs.add(new Path.Leg(dx, dy, dz, degrees, seconds));
            return this;
        }

        /** Adds a leg in which it stays where it is. */
        public Builder pause(double seconds) {
            return moveAndTurn(0, 0, 0, 0, seconds);
        }

        /** Has it loop from the moment that it is spawned, rather than wait to be started. */
        public Builder looping() {
            startsLooping = true;
            return this;
        }

        /**
         * Makes the part.
         *
         * @throws IllegalArgumentException unless it has 1 to 256 legs, which take up to an hour in all, keep it within
         *     30,000 units of the origin, and move no corner faster than 5,000 units a second
         */
        public MovingPart build() {
            Path path = new Path(pivotX, pivotY, legs, startsLooping);
            PathChecks.check("moving part " + name, path, bounds);
            return new MovingPart(name, meshes, path);
        }
    }
}
