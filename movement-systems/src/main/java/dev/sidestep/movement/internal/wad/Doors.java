package dev.sidestep.movement.internal.wad;

import dev.sidestep.ecs.Fixed;
import dev.sidestep.movement.internal.level.LevelParts;
import dev.sidestep.movement.level.Line;
import dev.sidestep.movement.level.Sector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Set;

/** Opens a map's doors for good, since nothing operates them in play. */
final class Doors {
    /** Line specials that open the sector behind the line. */
    private static final Set<Integer> OPENED_BY_HAND = Set.of(1, 26, 27, 28, 31, 32, 33, 34, 117, 118);

    /** Line specials that open the sectors with the line's tag. */
    private static final Set<Integer> OPENED_BY_TAG = Set.of(
            2, 4, 29, 46, 61, 63, 86, 90, 99, 103, 105, 106, 108, 109, 111, 112, 114, 115, 133, 134, 135, 136, 137);

    // Boom's generalized doors are ranges of specials whose bits say how each works. The locked ones come first.
    private static final int FIRST_LOCKED_DOOR = 0x3800;
    private static final int FIRST_PLAIN_DOOR = 0x3C00;
    private static final int LAST_PLAIN_DOOR = 0x3FFF;
    private static final int PUSHED_BITS = 0x6;
    private static final int PLAIN_DOOR_CLOSES_BIT = 0x40;

    /** How far an open door hangs below the ceilings around it. */
    private static final int LIP = 4 * Fixed.ONE;

    private Doors() {}

    /** The sectors, with the ceiling of each door raised to just under the lowest one around it. */
    static List<Sector> opened(MapLumps map, List<Sector> sectors, List<Line> lines) {
        BitSet doors = find(map, sectors.size(), lines);
        int[] lowestAround = new int[sectors.size()];
        Arrays.fill(lowestAround, Integer.MAX_VALUE);
        for (Line line : lines) {
            if (line.hasBack() && doors.get(line.front()) != doors.get(line.back())) {
                int door = doors.get(line.front()) ? line.front() : line.back();
                Sector beside = sectors.get(door == line.front() ? line.back() : line.front());
                if (beside.ceiling() > beside.floor()) {
                    lowestAround[door] = Math.min(lowestAround[door], beside.ceiling());
                }
            }
        }
        List<Sector> opened = new ArrayList<>(sectors);
        doors.stream().filter(door -> lowestAround[door] != Integer.MAX_VALUE).forEach(door -> {
            Sector closed = sectors.get(door);
            opened.set(door, LevelParts.sector(closed.floor(), (int)
                    Math.max(closed.ceiling(), (long) lowestAround[door] - LIP)));
        });
        return opened;
    }

    private static BitSet find(MapLumps map, int sectorCount, List<Line> lines) {
        BitSet doors = new BitSet();
        BitSet tags = new BitSet();
        for (int i = 0; i < lines.size(); i++) {
            Line line = lines.get(i);
            if (opensByHand(line.trigger()) && map.hasBothSides(i)) {
                doors.set(line.back());
            } else if (opensByTag(line.trigger()) && map.lineTag(i) != 0) {
                tags.set(map.lineTag(i));
            }
        }
        for (int sector = 0; sector < sectorCount; sector++) {
            if (tags.get(map.sectorTag(sector))) {
                doors.set(sector);
            }
        }
        return doors;
    }

    private static boolean opensByHand(int special) {
        return OPENED_BY_HAND.contains(special) || (opensInBoom(special) && (special & PUSHED_BITS) == PUSHED_BITS);
    }

    private static boolean opensByTag(int special) {
        return OPENED_BY_TAG.contains(special) || (opensInBoom(special) && !opensByHand(special));
    }

    private static boolean opensInBoom(int special) {
        return special < FIRST_PLAIN_DOOR
                ? special >= FIRST_LOCKED_DOOR
                : special <= LAST_PLAIN_DOOR && (special & PLAIN_DOOR_CLOSES_BIT) == 0;
    }
}
