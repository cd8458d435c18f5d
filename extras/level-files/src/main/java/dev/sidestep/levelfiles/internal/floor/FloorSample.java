package dev.sidestep.levelfiles.internal.floor;

import dev.sidestep.levelfiles.internal.scene.Vector;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A point of floor with headroom, on the lattice of a {@link FloorSampler}. */
final class FloorSample {
    final int column;
    final int row;
    final Vector feet;

    /** The samples next to it that a body can walk to and back from. */
    final List<FloorSample> neighbours = new ArrayList<>(4);

    /** Units up to whatever is overhead; infinite under the sky. */
    double headroom;

    /** The next sample up, if it is on the other side of this one's ceiling with no thickness between. */
    @Nullable
    FloorSample onCeiling;

    /** The next sample down. */
    @Nullable
    FloorSample below;

    /** On how many of its four sides something stands in the way. */
    int walls;

    FloorSample(int column, int row, Vector feet) {
        this.column = column;
        this.row = row;
        this.feet = feet;
    }

    /** Whether a slope or a step goes up from it. */
    boolean isAtRise() {
        return neighbours.stream().anyMatch(next -> next.feet.z() > feet.z() + BodyProbe.SKIN);
    }

    /** On how many sides the floor ends, at a wall or a drop. */
    int edges() {
        return 4 - neighbours.size();
    }
}
