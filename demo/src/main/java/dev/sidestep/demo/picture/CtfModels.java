package dev.sidestep.demo.picture;

import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.math.MathUtils;
import com.badlogic.gdx.math.Vector3;
import dev.sidestep.demo.ctf.Flag;
import dev.sidestep.demo.ctf.Grenade;

/** The flags, their bases, the grenades and the markers. */
public final class CtfModels {
    public static final float POLE_UNITS = 72;

    private static final int CLOTH_STRIPS = 5;
    private static final float STRIP_UNITS = 7;
    private static final float MARKER_UNITS = 40;

    private CtfModels() {}

    /** The viewer's own load would only block the view, so the display tells of that instead. */
    static void solid(Solids solids, CtfScene scene, long viewer, float spinRadians) {
        for (CtfScene.Banner flag : scene.flags()) {
            solids.pose.setToTranslation(flag.home());
            solids.box(0, 0, 1, 44, 44, 2, Palette.STEEL, 1);
            solids.box(0, 0, 2, 30, 30, 2, Palette.of(flag.side()), 1);
            if (flag.carrier() != viewer) {
                flag(solids, flag, spinRadians);
            }
        }
        float width = 2 * Grenade.RADIUS_UNITS;
        for (Vector3 grenade : scene.grenades()) {
            solids.pose.setToTranslation(grenade).rotateRad(Vector3.Z, 3 * spinRadians);
            solids.box(0, 0, 0, width, width, width, Palette.STEEL, 1);
            solids.box(0, 0, 0, width + 1, width + 1, 3, Palette.WARNING, 1);
        }
    }

    static void lights(Solids solids, CtfScene scene) {
        for (CtfScene.Banner flag : scene.flags()) {
            solids.pool(flag.home().cpy().add(0, 0, 4), 64, Palette.of(flag.side()), 0.7f);
        }
        scene.grenades().forEach(grenade -> solids.glow(grenade, 14, Palette.WARNING, 0.6f));
        for (Vector3 marker : scene.markers()) {
            solids.glow(marker, 20, Palette.of(scene.side()), 1);
            solids.beam(marker, marker.cpy().add(0, 0, MARKER_UNITS), 3, Palette.of(scene.side()), 1);
        }
    }

    /** The cloth is a chain of strips, each turned a little from the last. It swings about the pole, to be seen from all sides. */
    private static void flag(Solids solids, CtfScene.Banner flag, float spinRadians) {
        Color colour = Palette.of(flag.side());
        solids.pose.setToTranslation(flag.foot()).rotateRad(Vector3.Z, spinRadians);
        if (flag.state() == Flag.State.DROPPED) {
            solids.pose.rotate(Vector3.Y, -35);
        }
        solids.box(0, 0, POLE_UNITS / 2, 2, 2, POLE_UNITS, Palette.TEXT, 1);
        for (int strip = 0; strip < CLOTH_STRIPS; strip++) {
            solids.pose.rotateRad(Vector3.Z, 0.4f * MathUtils.sin(3 * spinRadians - 1.3f * strip));
            solids.box(STRIP_UNITS / 2, 0, POLE_UNITS - 14, STRIP_UNITS, 1, 26 - 2 * strip, colour, 1);
            solids.pose.translate(STRIP_UNITS, 0, 0);
        }
    }
}
