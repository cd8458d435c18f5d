package dev.sidestep.movement.internal.mesh;

import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.Trig;
import dev.sidestep.movement.internal.geometry.Box;
import dev.sidestep.movement.internal.geometry.Vector;
import dev.sidestep.movement.level.Volume;
import java.util.List;
import java.util.stream.IntStream;

/** Finds the trigger volumes that a moving body meets. Immutable. */
public final class VolumeIndex {
    /** A volume in units, as its centre, its half sizes and its turn. */
    public record Shape(
            int number,
            double x,
            double y,
            double z,
            double halfX,
            double halfY,
            double halfZ,
            double cos,
            double sin) {
        private static Shape of(int number, Volume volume) {
            double radians = volume.yaw() * (Math.PI / (1L << 31));
            return new Shape(
                    number,
                    Fixed.toUnits(volume.x()),
                    Fixed.toUnits(volume.y()),
                    Fixed.toUnits(volume.z()),
                    Fixed.toUnits(volume.sizeX()) / 2,
                    Fixed.toUnits(volume.sizeY()) / 2,
                    Fixed.toUnits(volume.sizeZ()) / 2,
                    Trig.cos(radians),
                    Trig.sin(radians));
        }

        public double size() {
            return halfX * halfY * halfZ;
        }

        /** Whether a body's axis is in it anywhere on a straight move of its feet. */
        public boolean meets(Vector from, Vector to, double height) {
            double fromZ = from.z + height / 2 - z;
            double toZ = to.z + height / 2 - z;
            double reachZ = halfZ + height / 2;
            double enter = Math.max(
                    entry(fromZ, toZ, reachZ),
                    Math.max(entry(along(from), along(to), halfX), entry(across(from), across(to), halfY)));
            double enterBackward = Math.max(
                    entry(toZ, fromZ, reachZ),
                    Math.max(entry(along(to), along(from), halfX), entry(across(to), across(from), halfY)));
            return enter + enterBackward <= 1;
        }

        /** The share of a move before it comes between two opposite faces: more than all of it if it never does. */
        private static double entry(double from, double to, double half) {
            double gap = Math.abs(from) - half;
            double closing = from > 0 ? from - to : to - from;
            return gap <= 0 ? 0 : closing < gap ? 2 : gap / closing;
        }

        private double along(Vector point) {
            return (point.x - x) * cos + (point.y - y) * sin;
        }

        private double across(Vector point) {
            return (point.y - y) * cos - (point.x - x) * sin;
        }
    }

    private final BoxTree tree;
    private final List<Shape> shapes;

    VolumeIndex(List<Volume> volumes) {
        shapes = IntStream.range(0, volumes.size())
                .mapToObj(i -> Shape.of(i, volumes.get(i)))
                .toList();
        int[] boxes = new int[shapes.size() * BoxTree.BOX_STRIDE];
        for (Shape shape : shapes) {
            double reach = shape.halfX + shape.halfY;
            Box box = new Box();
            box.addAround(shape.x, shape.y, shape.z, reach, reach, shape.halfZ);
            box.write(boxes, shape.number * BoxTree.BOX_STRIDE);
        }
        tree = new BoxTree(boxes);
    }

    /** One simulation's scratch space for finding the volumes near a box. */
    public final class Finder {
        private final BoxTree.Search search = new BoxTree.Search();

        /** Returns how many may meet the box. */
        public int gather(Box box) {
            tree.gather(box, search);
            return search.itemCount;
        }

        /** The volume that has a number in the level, whether or not it was gathered. */
        public Shape numbered(int number) {
            return shapes.get(number);
        }

        public Shape get(int index) {
            return shapes.get(tree.order[search.items[index]]);
        }
    }
}
