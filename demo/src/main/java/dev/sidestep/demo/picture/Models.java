package dev.sidestep.demo.picture;

import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.math.MathUtils;
import com.badlogic.gdx.math.Matrix4;
import com.badlogic.gdx.math.Vector3;
import dev.sidestep.demo.world.VolumeKind;
import dev.sidestep.ecs.Angle;
import dev.sidestep.ecs.Fixed;
import dev.sidestep.movement.level.Volume;

/** The players, their weapon and the pickups, built of boxes. */
final class Models {
    private static final float HIP_UNITS = 23;
    private static final float SHOULDER_UNITS = 38;
    static final float STRIDE_UNITS = 26;

    private static final int PAD_SHEETS = 4;
    private static final float PAD_GLOW_UNITS = 72;

    private Models() {}

    /** A robot whose visor and weapon show where it looks. Its legs swing with the ground that it covers. */
    static void player(Solids solids, Fighter fighter, float walkedUnits) {
        float swing = fighter.isDodging() ? 0.9f : 0.6f * MathUtils.sin(walkedUnits / STRIDE_UNITS);
        for (int hand = -1; hand <= 1; hand += 2) {
            stand(solids, fighter).translate(0, 0, HIP_UNITS).rotateRad(Vector3.Y, hand * swing);
            solids.box(0, hand * 5.5f, -10, 7, 7, 20, Palette.STEEL, 1);
            solids.box(1.5f, hand * 5.5f, -19, 11, 8, 8, fighter.colour(), 1);
        }
        stand(solids, fighter);
        solids.box(0, 0, 25, 10, 16, 6, Palette.STEEL, 1);
        solids.box(0, 0, 35, 14, 20, 15, fighter.colour(), 1);
        solids.box(-9, 0, 36, 5, 13, 13, Palette.STEEL, 1);
        solids.box(0, 0, 40, 9, 31, 7, fighter.colour(), 1);
        solids.pose.translate(0, 0, 49).rotateRad(Vector3.Y, -fighter.pitch() / 2);
        solids.box(0, 0, 1, 12, 12, 12, fighter.colour(), 1);
        solids.box(4, 0, 1.5f, 6, 13, 4.5f, Palette.HAZE, 1);
        solids.box(7, 0, 1.5f, 1, 9, 1.5f, Palette.ACCENT, 1);
        stand(solids, fighter).translate(8, -12, SHOULDER_UNITS - 4).rotateRad(Vector3.Y, -fighter.pitch());
        weapon(solids, fighter.colour(), 1);
    }

    /** A see-through outline of a player's bulk, with a nose. That of a predicted player is blue, which no player is. */
    static void ghost(Solids solids, Scene.Ghost ghost) {
        Fighter fighter = ghost.fighter();
        Color colour = ghost.isPredicted() ? Palette.ACCENT : fighter.colour();
        stand(solids, fighter);
        float width = 1.7f * Fighter.RADIUS_UNITS;
        solids.box(0, 0, Fighter.HEIGHT_UNITS / 2, width, width, Fighter.HEIGHT_UNITS, colour, 0.16f);
        solids.box(width / 2, 0, 50, 3, 12, 4, Color.WHITE, 0.4f);
    }

    /** A cube that spins on its corner. */
    static void pickup(Solids solids, Vector3 centre, float spinRadians) {
        solids.pose
                .setToTranslation(centre)
                .rotateRad(Vector3.Z, spinRadians)
                .rotate(Vector3.Y, 35)
                .rotate(Vector3.X, 45);
        solids.box(0, 0, 0, 13, 13, 13, Palette.PICKUP, 1);
    }

    /** The weapon along the pose's x axis. Its coils light up one by one as its {@code charge} goes from 0 to 1. */
    static void weapon(Solids solids, Color colour, float charge) {
        solids.box(0, 0, 0, 14, 3.4f, 4, Palette.STEEL, 1);
        solids.box(-4, 0, -4, 3, 2.4f, 6, Palette.STEEL, 1);
        solids.box(-1, 0, 2.2f, 10, 1.2f, 0.7f, colour, 1);
        solids.box(13, 0, 0.4f, 16, 1.6f, 1.6f, Palette.FAINT, 1);
        for (int coil = 0; coil < 4; coil++) {
            Color lit = charge >= (coil + 1) / 4f ? Palette.ACCENT : Palette.STEEL;
            solids.box(9 + 3 * coil, 0, 0.4f, 1.2f, 2.9f, 2.9f, lit, 1);
        }
    }

    private static Matrix4 stand(Solids solids, Fighter fighter) {
        return solids.pose.setToTranslation(fighter.feet()).rotateRad(Vector3.Z, fighter.yaw());
    }

    /** Lights a jump pad with rising sheets, whose {@code phase} is from 0 to 1, and fills a deadly volume with a red haze. */
    static void volume(Solids solids, Volume volume, float phase) {
        float length = (float) Fixed.toUnits(volume.sizeX());
        float width = (float) Fixed.toUnits(volume.sizeY());
        float height = (float) Fixed.toUnits(volume.sizeZ());
        solids.pose
                .setToTranslation((float) Fixed.toUnits(volume.x()), (float) Fixed.toUnits(volume.y()), (float)
                        Fixed.toUnits(volume.z()))
                .rotate(Vector3.Z, volume.yaw() * (90f / Angle.QUARTER));
        VolumeKind kind = VolumeKind.of(volume);
        if (kind == VolumeKind.DEADLY) {
            solids.box(0, 0, 0, length, width, height, Palette.BAD, 0.3f);
        }
        for (int sheet = 0; kind == VolumeKind.JUMP_PAD && sheet < PAD_SHEETS; sheet++) {
            float risen = (sheet + phase * PAD_SHEETS % 1) / PAD_SHEETS;
            solids.box(
                    0,
                    0,
                    risen * PAD_GLOW_UNITS - height / 2 + 1,
                    length,
                    width,
                    1,
                    Palette.ACCENT,
                    0.3f * (1 - risen));
        }
    }
}
