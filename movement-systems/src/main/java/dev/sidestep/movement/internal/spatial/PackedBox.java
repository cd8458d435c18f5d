package dev.sidestep.movement.internal.spatial;

import dev.sidestep.ecs.Fixed;

/**
 * An entry of a {@link LevelGrid} in one long: a barrier's number, and above it the four sides of a box in whole units.
 *
 * <p>An entry holds west, south, -east and -north, and a query holds east, north, -west and -south. The boxes overlap
 * when none of the entry's four exceeds the query's, which one subtraction tests. Sides wrap around at 1,024 units, so
 * the two boxes must lie within 512 of each other.
 */
final class PackedBox {
    private static final int NUMBER_BITS = 20;
    private static final int UNIT_BITS = 10;

    /** One more bit, which stops a borrow from reaching the next side. */
    private static final int SIDE_BITS = UNIT_BITS + 1;

    private static final long EACH_SIDE = pack(1, 1, 1, 1);
    private static final long GUARDS = EACH_SIDE << UNIT_BITS;
    private static final long SIGNS = EACH_SIDE << (UNIT_BITS - 1);
    private static final int NUMBER_MASK = (1 << NUMBER_BITS) - 1;

    private PackedBox() {}

    static long entry(int number, long west, long south, long east, long north) {
        return pack(unit(west), unit(south), -unit(east), -unit(north)) | number;
    }

    static long query(long west, long south, long east, long north) {
        return pack(unit(east), unit(north), -unit(west), -unit(south)) | GUARDS | NUMBER_MASK;
    }

    static int number(long entry) {
        return (int) entry & NUMBER_MASK;
    }

    /** 1 if the boxes overlap, else 0. */
    static int overlap(long query, long entry) {
        return CandidateList.isNotNegative(-((query - entry) & SIGNS));
    }

    private static long unit(long coordinate) {
        return coordinate >> Fixed.FRACTION_BITS;
    }

    private static long pack(long a, long b, long c, long d) {
        return side(a, 0) | side(b, 1) | side(c, 2) | side(d, 3);
    }

    private static long side(long units, int index) {
        return (units & ((1 << UNIT_BITS) - 1)) << (NUMBER_BITS + index * SIDE_BITS);
    }
}
