package dev.sidestep.demo.game;

import dev.sidestep.demo.world.Bounds;
import dev.sidestep.ecs.Fixed;
import dev.sidestep.movement.component.Touch;
import dev.sidestep.movement.level.Level;
import dev.sidestep.movement.level.MovingPart;
import java.util.BitSet;
import java.util.List;

/**
 * Tells whether a player sets off a moving part that does not loop: by standing on it, or by being in a volume of the same name. A
 * part with no such volume also answers to a player who comes near while it is in the way, as a door is and a lift is not.
 */
final class PartSensor {
    private static final int NEAR = Fixed.of(112);
    private static final int KNEE_HEIGHT = Fixed.of(24);
    private static final int HEAD_HEIGHT = Fixed.of(56);

    final MovingPart part;

    private final Bounds atStart;
    private final BitSet volumes = new BitSet();

    private PartSensor(MovingPart part, Level level) {
        this.part = part;
        atStart = Bounds.of(part.meshes());
        for (int i = 0; i < level.volumes().size(); i++) {
            volumes.set(i, level.volumes().get(i).name().equals(part.name()));
        }
    }

    static List<PartSensor> allOf(Level level) {
        return level.movingParts().stream()
                .filter(part -> !part.startsLooping())
                .map(part -> new PartSensor(part, level))
                .toList();
    }

    /** Takes the place of the player's feet, its {@link Touch#VOLUME}, and whether it stands on this part. */
    boolean senses(int x, int y, int z, int volume, boolean rides) {
        if (rides || !volumes.isEmpty()) {
            return rides || (volume != Touch.NO_VOLUME && volumes.get(volume));
        }
        return x > atStart.minX() - NEAR
                && x < atStart.maxX() + NEAR
                && y > atStart.minY() - NEAR
                && y < atStart.maxY() + NEAR
                && z > atStart.minZ() - HEAD_HEIGHT
                && z < atStart.maxZ() - KNEE_HEIGHT;
    }
}
