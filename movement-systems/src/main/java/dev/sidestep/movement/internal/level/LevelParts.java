package dev.sidestep.movement.internal.level;

import dev.sidestep.movement.level.Level;
import dev.sidestep.movement.level.Line;
import dev.sidestep.movement.level.Sector;
import dev.sidestep.movement.level.SpawnPoint;
import dev.sidestep.movement.level.Thing;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Makes and reads levels in the ways that only a map file needs. A public constructor would fix for good what a line or a
 * sector consists of, and Java cannot open one to some packages only, so {@link Level} hands over access as it loads.
 */
public final class LevelParts {
    /** Not set by an initializer here: two classes that initialize each other can deadlock. */
    private static volatile @Nullable LevelAccess access;

    private LevelParts() {}

    public static void grant(LevelAccess granted) {
        access = granted;
    }

    public static Sector sector(int floor, int ceiling) {
        return access().sector(floor, ceiling);
    }

    public static Line line(
            int startX,
            int startY,
            int endX,
            int endY,
            int front,
            int back,
            boolean impassable,
            boolean twoSided,
            int trigger) {
        return access().line(startX, startY, endX, endY, front, back, impassable, twoSided, trigger);
    }

    public static Thing thing(int x, int y, int radius) {
        return access().thing(x, y, radius);
    }

    /**
     * A level exactly as given.
     *
     * @throws IllegalArgumentException if there is no sector or no line, a limit is passed, or a line names a sector
     *     that does not exist
     */
    public static Level level(
            List<Sector> sectors, List<Line> lines, List<Thing> things, List<SpawnPoint> spawnPoints) {
        return access().level(sectors, lines, things, spawnPoints, null);
    }

    /** The same level, carrying immutable data of the file's own. */
    public static Level withAttachment(Level level, Object attachment) {
        return access().level(level.sectors(), level.lines(), level.things(), level.spawnPoints(), attachment);
    }

    public static <T> Optional<T> attachment(Level level, Class<T> type) {
        return Optional.ofNullable(access().attachment(level))
                .filter(type::isInstance)
                .map(type::cast);
    }

    public static boolean isTwoSided(Line line) {
        return access().isTwoSided(line);
    }

    private static LevelAccess access() {
        if (access == null) {
            // Any static call initializes Level, which grants the access.
            Level.builder();
        }
        return Objects.requireNonNull(access);
    }
}
