package dev.sidestep.movement.level;

import dev.sidestep.ecs.Fixed;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The fixed geometry of a game: x grows east, y north and z up. Immutable, so any number of simulations and threads can
 * share one. Sectors and lines are numbered by their place in their lists.
 *
 * <p>The limits bound the time and memory that indexing takes, wherever the level came from.
 */
public final class Level {
    /** The most sectors in a level. */
    public static final int MAX_SECTORS = 1 << 17;

    /** The most lines in a level. */
    public static final int MAX_LINES = 1 << 19;

    /** The most that the widths and heights of all lines may add up to, in units. */
    public static final int MAX_TOTAL_LINE_UNITS = 1 << 26;

    /** The most solid things in a level. */
    public static final int MAX_THINGS = 1 << 16;

    /** The largest radius of a solid thing, in units. */
    public static final int MAX_THING_RADIUS_UNITS = 128;

    /** The most spawn points in a level. */
    public static final int MAX_SPAWN_POINTS = 1 << 12;

    private final List<Sector> sectors;
    private final List<Line> lines;
    private final List<Thing> things;
    private final List<SpawnPoint> spawnPoints;
    private final @Nullable Object attachment;

    private Level(
            List<Sector> sectors,
            List<Line> lines,
            List<Thing> things,
            List<SpawnPoint> spawnPoints,
            @Nullable Object attachment) {
        this.sectors = sectors;
        this.lines = lines;
        this.things = things;
        this.spawnPoints = spawnPoints;
        this.attachment = attachment;
    }

    /** Starts drawing a level. */
    public static LevelBuilder builder() {
        return new LevelBuilder();
    }

    /**
     * For loaders of map files: a level exactly as given. Sectors need not be closed, and lines may cross, overlap or
     * have no length.
     *
     * @throws IllegalArgumentException if there is no sector or no line, a limit is passed, or a line names a sector
     *     that does not exist
     */
    public static Level ofParts(
            List<Sector> sectors, List<Line> lines, List<Thing> things, List<SpawnPoint> spawnPoints) {
        Level level = new Level(
                counted("sectors", sectors, 1, MAX_SECTORS),
                counted("lines", lines, 1, MAX_LINES),
                counted("solid things", things, 0, MAX_THINGS),
                counted("spawn points", spawnPoints, 0, MAX_SPAWN_POINTS),
                null);
        level.checkLines();
        level.checkThings();
        return level;
    }

    /** For loaders of map files: the same level, carrying immutable data of the file's own, such as its indexes. */
    public Level withAttachment(Object attachment) {
        return new Level(sectors, lines, things, spawnPoints, Objects.requireNonNull(attachment, "attachment"));
    }

    /** What a loader attached, if it is of this type. */
    public <T> Optional<T> attachment(Class<T> type) {
        return Optional.ofNullable(attachment).filter(type::isInstance).map(type::cast);
    }

    /** The sectors; at least one. */
    public List<Sector> sectors() {
        return sectors;
    }

    /** The walls and the borders between sectors; at least one. */
    public List<Line> lines() {
        return lines;
    }

    /** The solid things. */
    public List<Thing> things() {
        return things;
    }

    /** Where bodies can start; possibly nowhere. */
    public List<SpawnPoint> spawnPoints() {
        return spawnPoints;
    }

    /** Levels are equal when their parts and their attachments are. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Level that
                && sectors.equals(that.sectors)
                && lines.equals(that.lines)
                && things.equals(that.things)
                && spawnPoints.equals(that.spawnPoints)
                && Objects.equals(attachment, that.attachment);
    }

    @Override
    public int hashCode() {
        return Objects.hash(sectors, lines, things, spawnPoints);
    }

    @Override
    public String toString() {
        return "Level of " + sectors.size() + " sectors, " + lines.size() + " lines, " + things.size() + " things and "
                + spawnPoints.size() + " spawn points";
    }

    /** A fixed-point place as error messages show it. */
    static String place(int x, int y) {
        return "(" + units(x) + ", " + units(y) + ")";
    }

    private static String units(int fixed) {
        return BigDecimal.valueOf(Fixed.toUnits(fixed))
                .setScale(3, RoundingMode.HALF_EVEN)
                .stripTrailingZeros()
                .toPlainString();
    }

    private static <T> List<T> counted(String what, List<T> parts, int least, int most) {
        if (parts.size() < least || parts.size() > most) {
            throw new IllegalArgumentException(
                    "the level has " + parts.size() + " " + what + "; it needs " + least + " to " + most);
        }
        return List.copyOf(parts);
    }

    private void checkLines() {
        long total = 0;
        for (int i = 0; i < lines.size(); i++) {
            Line line = lines.get(i);
            checkSector(i, line.front());
            if (line.hasBack()) {
                checkSector(i, line.back());
            }
            total += Math.abs((long) line.endX() - line.startX()) + Math.abs((long) line.endY() - line.startY());
        }
        if (total >> Fixed.FRACTION_BITS > MAX_TOTAL_LINE_UNITS) {
            throw new IllegalArgumentException("the level's lines add up to " + (total >> Fixed.FRACTION_BITS)
                    + " units; the limit is " + MAX_TOTAL_LINE_UNITS);
        }
    }

    private void checkSector(int number, int sector) {
        if (sector < 0 || sector >= sectors.size()) {
            Line line = lines.get(number);
            throw new IllegalArgumentException("line " + number + " at " + place(line.startX(), line.startY())
                    + " names sector " + sector + ", but the sectors are 0 to " + (sectors.size() - 1));
        }
    }

    private void checkThings() {
        for (Thing thing : things) {
            if (thing.radius() <= 0 || thing.radius() > MAX_THING_RADIUS_UNITS * Fixed.ONE) {
                throw new IllegalArgumentException("the thing at " + place(thing.x(), thing.y()) + " has radius "
                        + units(thing.radius()) + "; it must be above 0 and at most " + MAX_THING_RADIUS_UNITS);
            }
        }
    }
}
