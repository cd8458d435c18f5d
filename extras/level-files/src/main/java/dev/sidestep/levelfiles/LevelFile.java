package dev.sidestep.levelfiles;

import dev.sidestep.ecs.Angle;
import dev.sidestep.ecs.Fixed;
import dev.sidestep.levelfiles.internal.convert.Converted;
import dev.sidestep.levelfiles.internal.convert.SceneConverter;
import dev.sidestep.levelfiles.internal.floor.SpawnFinder;
import dev.sidestep.levelfiles.internal.gltf.GltfScene;
import dev.sidestep.levelfiles.internal.obj.ObjScene;
import dev.sidestep.levelfiles.internal.scene.Limits;
import dev.sidestep.levelfiles.internal.scene.Refusal;
import dev.sidestep.levelfiles.internal.scene.SceneNode;
import dev.sidestep.movement.level.Level;
import dev.sidestep.movement.level.SpawnPoint;
import dev.sidestep.movement.level.Volume;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * A level that was read from a {@code .glb}, {@code .gltf} or {@code .obj} file. Immutable.
 *
 * <pre>{@code
 * Level level = LevelFile.read(Path.of("arena.glb"), LevelFile.UNITS_PER_METRE).level();
 * }</pre>
 *
 * <p>A file has y up, so its (x, y, z) becomes (x, -z, y), which is how Blender shows it. Triangles are solid and drawn,
 * unless the name of their object ends in {@code -colonly}, {@code -nocol} or {@code -noimp}. Names that end in
 * {@code -spawn}, {@code -trigger} and {@code -mover} give spawn points, volumes and moving parts, and
 * {@code -marker} gives {@link #markers}.
 */
public final class LevelFile {
    /** The scale at which the default body, 56 units high, is 1.75 metres. */
    public static final double UNITS_PER_METRE = 32;

    private final Level authored;
    private final List<SpawnPoint> found;
    private final Level level;
    private final Map<String, List<SpawnPoint>> markers;

    private LevelFile(Converted scene) {
        authored = scene.level();
        markers = scene.markers();
        found = authored.spawnPoints().isEmpty() ? SpawnFinder.find(authored) : List.of();
        level = toBuilder().build();
    }

    /**
     * Reads a file. The only others that it opens are the buffers of a glTF file, in or below the same folder.
     *
     * @param unitsPerFileUnit how many of the level's units one of the file's is, such as {@link #UNITS_PER_METRE}
     * @throws LevelFileException if the file is missing, damaged, not supported or beyond a limit
     * @throws IllegalArgumentException unless the scale is finite and above 0
     */
    public static LevelFile read(Path file, double unitsPerFileUnit) throws LevelFileException {
        if (!(unitsPerFileUnit > 0 && Double.isFinite(unitsPerFileUnit))) {
            throw new IllegalArgumentException("a level's scale must be finite and above 0, not " + unitsPerFileUnit);
        }
        try {
            return new LevelFile(SceneConverter.convert(readScene(file), unitsPerFileUnit));
        } catch (Refusal e) {
            throw new LevelFileException(file, e.causeAndCure(), e);
        } catch (IOException e) {
            throw new LevelFileException(file, Refusal.unreadable("it", e).causeAndCure(), e);
        }
    }

    private static List<SceneNode> readScene(Path file) throws IOException {
        Limits.checkFileBytes(Files.size(file));
        if (!Files.isRegularFile(file)) {
            throw new Refusal("it is not a file", "name a .glb, .gltf or .obj file");
        }
        String name = file.toString().toLowerCase(Locale.ROOT);
        if (name.endsWith(".glb") || name.endsWith(".gltf")) {
            return GltfScene.read(file);
        } else if (name.endsWith(".obj")) {
            return ObjScene.read(file);
        }
        throw new Refusal("its name does not end in .glb, .gltf or .obj", "export the level in one of those formats");
    }

    /** The level. If the file names no spawn point, it has up to 32 that were found on open floor, or none if there is none. */
    public Level level() {
        return level;
    }

    /** Whether the spawn points are the file's own, and not found. */
    public boolean hasOwnSpawnPoints() {
        return !authored.spawnPoints().isEmpty();
    }

    /**
     * Where the game should put things of its own: for {@code "coin"}, the objects named {@code coin-marker}, {@code
     * coin-marker.001} and so on, in the scene's order. There may be none. They are no part of the level, so clients are not
     * sent them.
     */
    public List<SpawnPoint> markers(String name) {
        return List.copyOf(markers.getOrDefault(name, List.of()));
    }

    /** A new builder that holds all of the {@link #level}, for a game to add to. */
    public Level.Builder toBuilder() {
        Level.Builder builder = Level.builder();
        authored.meshes().forEach(builder::mesh);
        authored.movingParts().forEach(builder::movingPart);
        for (Volume volume : authored.volumes()) {
            builder.volume(
                    volume.name(),
                    Fixed.toUnits(volume.x()),
                    Fixed.toUnits(volume.y()),
                    Fixed.toUnits(volume.z()),
                    Fixed.toUnits(volume.sizeX()),
                    Fixed.toUnits(volume.sizeY()),
                    Fixed.toUnits(volume.sizeZ()),
                    Angle.toDegrees(volume.yaw()));
        }
        for (SpawnPoint point : hasOwnSpawnPoints() ? authored.spawnPoints() : found) {
            builder.spawnPoint(
                    Fixed.toUnits(point.x()),
                    Fixed.toUnits(point.y()),
                    Fixed.toUnits(point.z()),
                    Angle.toDegrees(point.yaw()));
        }
        return builder;
    }
}
