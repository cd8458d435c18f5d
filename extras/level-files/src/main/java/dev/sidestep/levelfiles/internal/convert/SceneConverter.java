package dev.sidestep.levelfiles.internal.convert;

import dev.sidestep.ecs.Angle;
import dev.sidestep.ecs.Fixed;
import dev.sidestep.levelfiles.internal.scene.Limits;
import dev.sidestep.levelfiles.internal.scene.NodeName;
import dev.sidestep.levelfiles.internal.scene.Refusal;
import dev.sidestep.levelfiles.internal.scene.SceneNode;
import dev.sidestep.levelfiles.internal.scene.Shape;
import dev.sidestep.levelfiles.internal.scene.Suffix;
import dev.sidestep.levelfiles.internal.scene.Transform;
import dev.sidestep.levelfiles.internal.scene.Vector;
import dev.sidestep.movement.level.Level;
import dev.sidestep.movement.level.Mesh;
import dev.sidestep.movement.level.SpawnPoint;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Walks a scene, and makes of each node what its name asks for. */
public final class SceneConverter {
    /** Leaves room for a copy's number within the 256 characters that a level allows. */
    private static final int MAX_NAME_CHARS = 240;

    /** An empty of this name needs no suffix, since it can be meant as nothing else. */
    private static final Pattern PLAIN_SPAWN =
            Pattern.compile("spawn([ _]?point)?[ _-]?\\d*", Pattern.CASE_INSENSITIVE);

    private final Level.Builder level = Level.builder();
    private final Extent extent;
    private final MeshSet still;
    private final Set<String> partNames = new HashSet<>();
    private final Map<String, List<SpawnPoint>> markersByName = new HashMap<>();
    private int markers;
    private int spawnPoints;
    private int volumes;

    private SceneConverter(double scale) {
        extent = new Extent(scale);
        still = new MeshSet(extent);
    }

    public static Converted convert(List<SceneNode> roots, double scale) {
        countTriangles(roots);
        Transform yUpToZUp =
                new Transform(new Vector(scale, 0, 0), new Vector(0, 0, scale), new Vector(0, -scale, 0), Vector.ZERO);
        SceneConverter converter = new SceneConverter(scale);
        roots.forEach(root -> converter.add(root, yUpToZUp, Surface.SOLID_AND_DRAWN, null));
        return new Converted(converter.finish(), converter.markersByName);
    }

    private static long countTriangles(List<SceneNode> nodes) {
        long count = 0;
        for (SceneNode node : nodes) {
            Shape shape = node.shape();
            count += (shape == null ? 0 : shape.triangleCount()) + countTriangles(node.children());
            Limits.checkTriangles(count);
        }
        return count;
    }

    private void add(SceneNode node, Transform parent, Surface inherited, @Nullable Mover carrier) {
        if (!node.name().has(Suffix.MOVER)) {
            addAt(
                    node,
                    parent.times(Objects.requireNonNullElse(node.transform(), Transform.IDENTITY)),
                    inherited,
                    carrier);
            return;
        }
        Mover mover = new Mover(node, parent, extent);
        if (carrier != null) {
            throw mover.refusal(
                    "is a child of mover " + carrier.name, "clear its parent, and give it the whole motion");
        }
        addAt(node, mover.start, inherited, mover);
        mover.build(uniquePartName(node.name())).ifPresent(level::movingPart);
    }

    private void addAt(SceneNode node, Transform toLevel, Surface inherited, @Nullable Mover carrier) {
        NodeName name = node.name();
        if (!toLevel.isFinite()) {
            throw Refusal.damaged("object " + name + " is at no finite place");
        }
        Shape shape = node.shape();
        if (name.has(Suffix.MARKER)) {
            addMarker(name, new Marker(node, toLevel));
            return;
        }
        if (name.has(Suffix.SPAWN)
                || (shape == null
                        && node.children().isEmpty()
                        && PLAIN_SPAWN.matcher(name.base()).matches())) {
            // Its children are left out with it: they would stand where the body does.
            addSpawnPoint(name, new Marker(node, toLevel));
            return;
        }
        Surface surface = Surface.of(name, inherited);
        if (name.has(Suffix.TRIGGER)) {
            addVolume(name, new Marker(node, toLevel).box());
        } else if (shape != null) {
            (carrier == null ? still : carrier.meshes).add(name, shape, toLevel, surface);
        }
        // As in Godot, a mesh's suffix is for it alone. An empty's can only be meant for its children.
        node.children().forEach(child -> add(child, toLevel, shape == null ? surface : inherited, carrier));
    }

    private void addSpawnPoint(NodeName name, Marker marker) {
        Limits.check(++spawnPoints, Limits.MAX_SPAWN_POINTS, "spawn points", "remove some");
        Vector feet = marker.feet();
        if (extent.add(feet, name)) {
            level.spawnPoint(feet.x(), feet.y(), feet.z(), Math.toDegrees(marker.facing()));
        }
    }

    private void addMarker(NodeName name, Marker marker) {
        Limits.check(++markers, Limits.MAX_MARKERS, "markers", "remove some");
        Vector feet = marker.feet();
        if (extent.add(feet, name)) {
            int yaw = Angle.ofDegrees(Math.toDegrees(marker.facing()));
            markersByName
                    .computeIfAbsent(baseOf(name), unused -> new ArrayList<>())
                    .add(SpawnPoint.ofFixed(Fixed.of(feet.x()), Fixed.of(feet.y()), Fixed.of(feet.z()), yaw));
        }
    }

    private void addVolume(NodeName name, Marker.Box box) {
        Limits.check(++volumes, Limits.MAX_VOLUMES, "triggers", "remove some");
        Vector centre = box.centre();
        Vector size = box.size();
        extent.add(centre, name);
        if (extent.add(size, name)) {
            level.volume(
                    baseOf(name),
                    centre.x(),
                    centre.y(),
                    centre.z(),
                    size.x(),
                    size.y(),
                    size.z(),
                    Math.toDegrees(box.heading()));
        }
    }

    /** The instances of a Blender collection repeat the names in it. */
    private String uniquePartName(NodeName name) {
        String unique = baseOf(name) + name.number();
        for (int copy = 1; !partNames.add(unique); copy++) {
            unique = String.format(Locale.ROOT, "%s.%03d", name.base(), copy);
        }
        return unique;
    }

    private static String baseOf(NodeName name) {
        Limits.check(name.base().length(), MAX_NAME_CHARS, "characters in the name " + name, "shorten it");
        if (name.base().chars().anyMatch(Character::isISOControl)) {
            throw new Refusal("the name " + name + " has a control character, such as a tab", "rename the object");
        }
        return name.base();
    }

    private Level finish() {
        extent.check();
        List<Mesh> meshes = still.build();
        if (meshes.stream().noneMatch(Mesh::isSolid)) {
            throw new Refusal(
                    "it has no solid triangles that stand still",
                    "export a mesh with faces, and with no suffix to its name");
        }
        meshes.forEach(level::mesh);
        return level.build();
    }
}
