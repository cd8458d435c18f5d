package dev.sidestep.movement.level;

import dev.sidestep.movement.internal.LevelAccess;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lends this package's constructors to the readers of map files and rules bytes. */
final class PackageAccess implements LevelAccess<Level, Sector, Line, Thing, SpawnPoint, Mesh, Volume, MovingPart> {
    @Override
    public Sector sector(int floor, int ceiling) {
        return new Sector(floor, ceiling);
    }

    @Override
    public Line line(
            int startX,
            int startY,
            int endX,
            int endY,
            int front,
            int back,
            boolean impassable,
            boolean twoSided,
            int trigger) {
        return new Line(startX, startY, endX, endY, front, back, impassable, twoSided, trigger);
    }

    @Override
    public Thing thing(int x, int y, int radius) {
        return new Thing(x, y, radius);
    }

    @Override
    public Volume volume(String name, int x, int y, int z, int sizeX, int sizeY, int sizeZ, int yaw) {
        return new Volume(name, x, y, z, sizeX, sizeY, sizeZ, yaw);
    }

    @Override
    public Level level(
            List<Sector> sectors,
            List<Line> lines,
            List<Thing> things,
            List<SpawnPoint> spawnPoints,
            List<Mesh> meshes,
            List<Volume> volumes,
            List<MovingPart> movingParts) {
        return new Level(sectors, lines, things, spawnPoints, new Content3d(meshes, volumes, movingParts), null);
    }

    @Override
    public Level withAttachment(Level level, Object attachment) {
        return new Level(
                level.sectors(), level.lines(), level.things(), level.spawnPoints(), level.content3d(), attachment);
    }

    @Override
    public @Nullable Object attachment(Level level) {
        return level.attachment();
    }

    @Override
    public boolean isTwoSided(Line line) {
        return line.twoSided();
    }
}
