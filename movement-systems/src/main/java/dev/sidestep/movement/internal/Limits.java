package dev.sidestep.movement.internal;

/** What bounds the time and memory that a level and a tick can take. Not API, since javac copies constants into games. */
public final class Limits {
    public static final int MAX_SECTORS = 1 << 17;
    public static final int MAX_LINES = 1 << 19;

    /** What the widths and heights of all lines may add up to. */
    public static final int MAX_TOTAL_LINE_UNITS = 1 << 26;

    public static final int MAX_THINGS = 1 << 16;
    public static final int MAX_THING_RADIUS_UNITS = 128;
    public static final int MAX_SPAWN_POINTS = 1 << 12;

    /** Of all the meshes of a level together. */
    public static final int MAX_TRIANGLES = 2_000_000;

    /** Short of what fixed point holds, which leaves room to fall and to overshoot. */
    public static final int MAX_MESH_UNITS = 30_000;

    /** A query stops gathering at about this many triangles, which bounds its time and memory on a hostile level. */
    public static final int MAX_NEAR_TRIANGLES = 1 << 16;

    public static final int MAX_MESHES = 1 << 16;
    public static final int MAX_VOLUMES = 1 << 12;

    /** Every client predicts them all, so they must leave room among the 256 entities that it can. */
    public static final int MAX_MOVING_PARTS = 128;

    public static final int MAX_LEGS = 256;
    public static final int MAX_PATH_SECONDS = 3600;
    public static final int MAX_PART_UNITS_PER_SECOND = 5000;
    public static final int MAX_NAME_CHARS = 256;

    /** Horizontally, under the arena rules. */
    public static final int MAX_UNITS_PER_TICK = 256;

    /** How many surfaces may deflect a body in one tick. The rest of its move is dropped. */
    public static final int MAX_CONTACTS = 7;

    /** The magnitude of the largest command that a Doom demo can hold. */
    public static final int MAX_COMMAND = 128;

    private Limits() {}
}
