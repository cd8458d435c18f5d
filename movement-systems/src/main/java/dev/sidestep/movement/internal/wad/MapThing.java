package dev.sidestep.movement.internal.wad;

import dev.sidestep.ecs.Angle;
import dev.sidestep.ecs.Fixed;
import dev.sidestep.movement.internal.level.LevelParts;
import dev.sidestep.movement.level.SpawnPoint;
import dev.sidestep.movement.level.Thing;
import java.util.Set;

/** An entry of a map's THINGS, with its place in fixed point. */
record MapThing(int x, int y, int facingDegrees, int type, int flags) {
    private static final int DEATHMATCH_START = 11;
    private static final int BARREL = 2035;
    private static final int LARGE_TREE = 54;
    private static final int MULTIPLAYER_ONLY = 0x10;
    private static final int[] SKILL_FLAGS = {0x1, 0x1, 0x2, 0x4, 0x4};
    private static final int[][] PLAYER_SIZED_TYPES = {
        {25, 33}, {35, 37}, {41, 53}, {55, 57}, {70, 70}, {73, 78}, {85, 86}, {2028, 2028}
    };
    private static final Set<Integer> MONSTER_TYPES =
            Set.of(7, 9, 16, 58, 64, 65, 66, 67, 68, 69, 71, 72, 84, 3001, 3002, 3003, 3004, 3005, 3006);
    private static final int PLAYER_RADIUS_UNITS = 16;

    /** Whether this is the start of the player whose number is {@link #type}. */
    boolean isPlayerStart() {
        return type >= 1 && type <= Demo.MAX_PLAYERS;
    }

    boolean isDeathmatchStart() {
        return type == DEATHMATCH_START;
    }

    /** Whether this is a decoration that exists in such a game, and blocks. */
    boolean isSolid(int skill, boolean multiplayer) {
        return exists(skill, multiplayer) && !isPlayerStart() && radiusUnits() > 0;
    }

    /** Whether this is a monster that exists in such a game. */
    boolean isMonster(int skill, boolean multiplayer) {
        return exists(skill, multiplayer) && MONSTER_TYPES.contains(type);
    }

    /** The obstacle made by a solid decoration, or by the body left on a player's spare start. */
    Thing asObstacle() {
        return LevelParts.thing(x, y, radiusUnits() * Fixed.ONE);
    }

    /** Doom knows only eight facings. */
    SpawnPoint asSpawnPoint() {
        return SpawnPoint.ofFixed(x, y, facingDegrees / 45 * (Angle.QUARTER / 2));
    }

    private boolean exists(int skill, boolean multiplayer) {
        return (flags & SKILL_FLAGS[skill]) != 0 && (multiplayer || (flags & MULTIPLAYER_ONLY) == 0);
    }

    private int radiusUnits() {
        for (int[] range : PLAYER_SIZED_TYPES) {
            if (type >= range[0] && type <= range[1]) {
                return PLAYER_RADIUS_UNITS;
            }
        }
        return switch (type) {
            case BARREL -> 10;
            case LARGE_TREE -> 32;
            default -> isPlayerStart() ? PLAYER_RADIUS_UNITS : 0;
        };
    }
}
