package dev.sidestep.levelfiles.internal.scene;

import java.util.Locale;

/** What bounds the time and memory that any file can take. */
public final class Limits {
    // Copies of a level's own limits, which are not API. LimitsTest keeps them equal.
    // They are checked here first, to refuse before the work and to name a cure.
    public static final int MAX_TRIANGLES = 2_000_000;
    public static final int MAX_UNITS = 30_000;
    public static final int MAX_SPAWN_POINTS = 4096;
    public static final int MAX_MARKERS = 65_536;
    public static final int MAX_VOLUMES = 4096;
    public static final int MAX_MOVING_PARTS = 128;
    public static final int MAX_LEGS = 256;
    public static final int MAX_PATH_SECONDS = 3600;

    /** Of a file together with its buffers. */
    public static final int MAX_FILE_BYTES = 512 << 20;

    public static final int MAX_VERTICES = 3 * MAX_TRIANGLES;
    public static final int MAX_NODES = 250_000;
    public static final int MAX_NODE_DEPTH = 256;
    public static final int MAX_JSON_TOKENS = 8_000_000;
    public static final int MAX_KEYFRAMES = 20_000;
    public static final int MAX_FACE_CORNERS = 4096;

    private Limits() {}

    public static void checkFileBytes(long bytes) {
        if (bytes > MAX_FILE_BYTES) {
            throw new Refusal(
                    "it takes more than " + (MAX_FILE_BYTES >> 20) + " MiB",
                    "export it without textures and materials");
        }
    }

    public static void checkTriangles(long count) {
        check(
                count,
                MAX_TRIANGLES,
                "triangles, counting every copy of a mesh",
                "simplify it, or split it into several levels");
    }

    public static void checkNodes(long count) {
        check(count, MAX_NODES, "objects", "join some of them");
    }

    public static void check(long count, int limit, String things, String cure) {
        if (count > limit) {
            throw new Refusal(String.format(Locale.ROOT, "it has more than %,d %s", limit, things), cure);
        }
    }
}
