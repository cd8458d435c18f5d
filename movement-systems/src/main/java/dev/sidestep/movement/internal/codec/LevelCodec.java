package dev.sidestep.movement.internal.codec;

import dev.sidestep.movement.internal.Limits;
import dev.sidestep.movement.internal.doom.map.StoredIndexes;
import dev.sidestep.movement.internal.level.LevelParts;
import dev.sidestep.movement.level.Level;
import dev.sidestep.movement.level.Line;
import dev.sidestep.movement.level.Sector;
import dev.sidestep.movement.level.SpawnPoint;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A level as four counted lists, or seven if it is in three dimensions, and then the indexes of its map file if it has them. */
final class LevelCodec {
    private static final int HAS_BACK = 1;
    private static final int IMPASSABLE = 2;
    private static final int TWO_SIDED = 4;
    private static final int HAS_TRIGGER = 8;
    private static final int ALL_FLAGS = HAS_BACK | IMPASSABLE | TWO_SIDED | HAS_TRIGGER;
    private static final Line BEFORE_FIRST = LevelParts.line(0, 0, 0, 0, 0, Sector.NONE, false, false, 0);

    private LevelCodec() {}

    /** Whether the level has anything that four lists cannot hold. */
    static boolean is3d(Level level) {
        return level.meshes().size()
                                + level.volumes().size()
                                + level.movingParts().size()
                        > 0
                || level.spawnPoints().stream().anyMatch(spawn -> spawn.z() != Integer.MIN_VALUE);
    }

    static void write(Encoder out, Level level, boolean is3d) {
        out.list(level.sectors(), sector -> {
            out.fixed(sector.floor());
            out.fixed(sector.ceiling());
        });
        writeLines(out, level.lines());
        out.list(level.things(), thing -> {
            out.fixed(thing.x());
            out.fixed(thing.y());
            out.fixed(thing.radius());
        });
        out.list(level.spawnPoints(), spawn -> {
            out.fixed(spawn.x());
            out.fixed(spawn.y());
            if (is3d) {
                out.fixed(spawn.z());
            }
            out.fixed(spawn.yaw());
        });
        if (is3d) {
            MeshCodec.write(out, level.meshes());
            out.list(level.volumes(), volume -> Content3dCodec.write(out, volume));
            out.list(level.movingParts(), part -> Content3dCodec.write(out, part));
        }
        Optional<StoredIndexes> indexes = LevelParts.attachment(level, StoredIndexes.class);
        out.flag(indexes.isPresent());
        indexes.ifPresent(present -> IndexCodec.write(out, present));
    }

    static Level read(Decoder in, boolean is3d) {
        MeshCodec meshes = new MeshCodec();
        Level level = LevelParts.level(
                in.list(Limits.MAX_SECTORS, "sectors", () -> LevelParts.sector(in.fixed(), in.fixed())),
                readLines(in),
                in.list(Limits.MAX_THINGS, "things", () -> LevelParts.thing(in.fixed(), in.fixed(), in.fixed())),
                in.list(
                        Limits.MAX_SPAWN_POINTS,
                        "spawn points",
                        () -> SpawnPoint.ofFixed(
                                in.fixed(), in.fixed(), is3d ? in.fixed() : Integer.MIN_VALUE, in.fixed())),
                is3d ? meshes.read(in) : List.of(),
                is3d ? in.list(Limits.MAX_VOLUMES, "volumes", () -> Content3dCodec.readVolume(in)) : List.of(),
                is3d
                        ? in.list(
                                Limits.MAX_MOVING_PARTS,
                                "moving parts",
                                () -> Content3dCodec.readMovingPart(in, meshes))
                        : List.of());
        return in.flag() ? LevelParts.withAttachment(level, IndexCodec.read(in, level)) : level;
    }

    /** Lines mostly follow on from each other, so each is written as its difference from the one before. */
    private static void writeLines(Encoder out, List<Line> lines) {
        out.unsigned(lines.size());
        Line last = BEFORE_FIRST;
        for (Line line : lines) {
            out.unsigned((line.hasBack() ? HAS_BACK : 0)
                    | (line.impassable() ? IMPASSABLE : 0)
                    | (LevelParts.isTwoSided(line) ? TWO_SIDED : 0)
                    | (line.trigger() != 0 ? HAS_TRIGGER : 0));
            out.fixed(line.startX() - last.endX());
            out.fixed(line.startY() - last.endY());
            out.fixed(line.endX() - line.startX());
            out.fixed(line.endY() - line.startY());
            out.signed(line.front() - last.front());
            if (line.hasBack()) {
                out.signed(line.back() - line.front());
            }
            if (line.trigger() != 0) {
                out.signed(line.trigger());
            }
            last = line;
        }
    }

    private static List<Line> readLines(Decoder in) {
        int count = in.count(Limits.MAX_LINES, "lines");
        List<Line> lines = new ArrayList<>();
        Line last = BEFORE_FIRST;
        for (int i = 0; i < count; i++) {
            int flags = in.upTo(ALL_FLAGS, "a line's set of flags");
            int startX = last.endX() + in.fixed();
            int startY = last.endY() + in.fixed();
            int endX = startX + in.fixed();
            int endY = startY + in.fixed();
            int front = last.front() + in.signed();
            int back = (flags & HAS_BACK) != 0 ? front + in.signed() : Sector.NONE;
            int trigger = (flags & HAS_TRIGGER) != 0 ? in.signed() : 0;
            last = LevelParts.line(
                    startX,
                    startY,
                    endX,
                    endY,
                    front,
                    back,
                    (flags & IMPASSABLE) != 0,
                    (flags & TWO_SIDED) != 0,
                    trigger);
            lines.add(last);
        }
        return lines;
    }
}
