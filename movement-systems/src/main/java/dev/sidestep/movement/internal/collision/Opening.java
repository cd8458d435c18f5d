package dev.sidestep.movement.internal.collision;

/** Where a body would stop if it moved straight down, and where its head would if it moved straight up. */
public final class Opening {
    /** The floor of a body in the air in a level of meshes, where a search straight down in every tick would cost too much. */
    public static final int UNKNOWN_FLOOR = Integer.MIN_VALUE;

    /** The ceiling of every body in a level of meshes. The highest int itself marks a body that is attached. */
    public static final int UNKNOWN_CEILING = Integer.MAX_VALUE - 1;

    public int floor;
    public int ceiling;

    /** The body or the moving part that the floor is the top of, or none. */
    public long ground;
}
