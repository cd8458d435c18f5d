package dev.sidestep.movement.internal.level;

import dev.sidestep.movement.level.Level;
import dev.sidestep.movement.level.Line;
import dev.sidestep.movement.level.Sector;
import dev.sidestep.movement.level.SpawnPoint;
import dev.sidestep.movement.level.Thing;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Makes and reads levels in the ways that only a map file needs. A public constructor would fix for good what a line or a
 * sector consists of, and Java cannot open one to some packages only, so this goes by reflection. It runs while a level
 * is loaded, never in a tick.
 */
public final class LevelParts {
    private static final Constructor<?> LEVEL = opened(Level.class.getDeclaredConstructors()[0]);
    private static final Constructor<?> LINE = opened(Line.class.getDeclaredConstructors()[0]);
    private static final Constructor<?> SECTOR = opened(Sector.class.getDeclaredConstructors()[0]);
    private static final Constructor<?> THING = opened(Thing.class.getDeclaredConstructors()[0]);
    private static final Method ATTACHMENT = getter(Level.class, "attachment");
    private static final Method TWO_SIDED = getter(Line.class, "twoSided");

    private LevelParts() {}

    public static Sector sector(int floor, int ceiling) {
        return (Sector) make(SECTOR, floor, ceiling);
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
        return (Line) make(LINE, startX, startY, endX, endY, front, back, impassable, twoSided, trigger);
    }

    public static Thing thing(int x, int y, int radius) {
        return (Thing) make(THING, x, y, radius);
    }

    /**
     * A level exactly as given.
     *
     * @throws IllegalArgumentException if there is no sector or no line, a limit is passed, or a line names a sector
     *     that does not exist
     */
    public static Level level(
            List<Sector> sectors, List<Line> lines, List<Thing> things, List<SpawnPoint> spawnPoints) {
        return (Level) make(LEVEL, sectors, lines, things, spawnPoints, null);
    }

    /** The same level, carrying immutable data of the file's own. */
    public static Level withAttachment(Level level, Object attachment) {
        return (Level) make(LEVEL, level.sectors(), level.lines(), level.things(), level.spawnPoints(), attachment);
    }

    public static <T> Optional<T> attachment(Level level, Class<T> type) {
        return Optional.ofNullable(read(ATTACHMENT, level))
                .filter(type::isInstance)
                .map(type::cast);
    }

    public static boolean isTwoSided(Line line) {
        return Objects.equals(read(TWO_SIDED, line), true);
    }

    private static Object make(Constructor<?> constructor, @Nullable Object... parts) {
        try {
            return constructor.newInstance(parts);
        } catch (InvocationTargetException e) {
            throw e.getCause() instanceof RuntimeException refusal ? refusal : new IllegalStateException(e);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("cannot call " + constructor, e);
        }
    }

    private static @Nullable Object read(Method getter, Object owner) {
        try {
            return getter.invoke(owner);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("cannot call " + getter, e);
        }
    }

    private static Method getter(Class<?> type, String name) {
        try {
            return opened(type.getDeclaredMethod(name));
        } catch (NoSuchMethodException e) {
            throw new LinkageError(type.getName() + " has no " + name, e);
        }
    }

    private static <T extends AccessibleObject> T opened(T member) {
        member.setAccessible(true);
        return member;
    }
}
