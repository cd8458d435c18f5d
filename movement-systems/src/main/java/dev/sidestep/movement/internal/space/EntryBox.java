package dev.sidestep.movement.internal.space;

import dev.sidestep.ecs.Fixed;

/**
 * An entry of a {@link LevelGrid} in one long: a barrier's number, and above it a box in four lanes of whole units.
 *
 * <p>An entry holds west, south and the negatives of east and north; a query the opposite sides. The boxes overlap when no
 * lane of the entry exceeds that of the query, which one subtraction tells. Lanes wrap around at 1,024 units, so the two
 * must lie within 512 of each other.
 */
final class EntryBox {
    private static final int NUMBER_BITS = 20;
    private static final int UNIT_BITS = 10;

    /** One more bit, which stops a borrow from reaching the next lane. */
    private static final int LANE_BITS = UNIT_BITS + 1;

    private static final long EACH_LANE = pack(1, 1, 1, 1);
    private static final long GUARDS = EACH_LANE << UNIT_BITS;
    private static final long SIGNS = EACH_LANE << (UNIT_BITS - 1);
    private static final int NUMBER_MASK = (1 << NUMBER_BITS) - 1;

    private EntryBox() {}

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
        return Found.isNotNegative(-((query - entry) & SIGNS));
    }

    private static long unit(long coordinate) {
        return coordinate >> Fixed.FRACTION_BITS;
    }

    private static long pack(long a, long b, long c, long d) {
        return lane(a, 0) | lane(b, 1) | lane(c, 2) | lane(d, 3);
    }

    private static long lane(long units, int lane) {
        return (units & ((1 << UNIT_BITS) - 1)) << (NUMBER_BITS + lane * LANE_BITS);
    }
}
