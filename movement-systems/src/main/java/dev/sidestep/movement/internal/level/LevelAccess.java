package dev.sidestep.movement.internal.level;

import dev.sidestep.movement.level.Level;
import dev.sidestep.movement.level.Line;
import dev.sidestep.movement.level.Sector;
import dev.sidestep.movement.level.SpawnPoint;
import dev.sidestep.movement.level.Thing;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The members that the {@code level} package keeps from the public and lends to {@link LevelParts}. */
public interface LevelAccess {
    Sector sector(int floor, int ceiling);

    Line line(
            int startX,
            int startY,
            int endX,
            int endY,
            int front,
            int back,
            boolean impassable,
            boolean twoSided,
            int trigger);

    Thing thing(int x, int y, int radius);

    Level level(
            List<Sector> sectors,
            List<Line> lines,
            List<Thing> things,
            List<SpawnPoint> spawnPoints,
            @Nullable Object attachment);

    @Nullable
    Object attachment(Level level);

    boolean isTwoSided(Line line);
}
