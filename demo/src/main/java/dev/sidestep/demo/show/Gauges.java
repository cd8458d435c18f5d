package dev.sidestep.demo.show;

import com.badlogic.gdx.graphics.Color;
import dev.sidestep.demo.game.Instagib;
import dev.sidestep.demo.game.RapidFire;
import dev.sidestep.demo.game.Weapon;
import dev.sidestep.demo.graphics.Canvas;
import dev.sidestep.demo.picture.Palette;
import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.SimulationReader;
import dev.sidestep.movement.ArenaRules;
import dev.sidestep.movement.ArenaSetting;
import dev.sidestep.movement.component.Dodge;
import dev.sidestep.movement.component.Movement;
import java.util.ArrayList;
import java.util.List;

/** The player's speed, the state of the dodge with its timer, and what is left of its rapid fire. */
final class Gauges {
    private static final float WIDTH = 190;
    private static final float ROW = 26;
    private static final float FULL_SPEED = 800;

    private Gauges() {}

    /** Draws them above the middle of an edge. */
    static void draw(
            Canvas canvas, SimulationReader simulation, long player, Instagib game, float middle, float bottom) {
        int tickRateHz = simulation.game().tickRateHz();
        double speed = tickRateHz
                * Math.hypot(
                        Fixed.toUnits(simulation.get(player, Movement.VELOCITY_X)),
                        Fixed.toUnits(simulation.get(player, Movement.VELOCITY_Y)));
        List<Reading> readings = new ArrayList<>();
        if (game.hasPickups() && simulation.get(player, RapidFire.TICKS_LEFT) > 0) {
            readings.add(rapidFire(simulation.get(player, RapidFire.TICKS_LEFT) / (double) tickRateHz));
        }
        readings.add(new Reading("Speed", Math.round(speed) + " units/s", speed / FULL_SPEED, Palette.ACCENT));
        if (game.rules() instanceof ArenaRules arena) {
            readings.add(dodge(simulation, player, arena));
        }
        float left = middle - WIDTH / 2;
        float height = readings.size() * ROW + 8;
        float top = bottom - height;
        canvas.ink(Palette.PANEL).rectangle(left, top, WIDTH, height);
        for (int i = 0; i < readings.size(); i++) {
            row(canvas, left, top + i * ROW, readings.get(i));
        }
    }

    /** Of a player's weapon: from 0 just after a shot to 1 when it is ready. */
    static float charge(SimulationReader simulation, long player, Instagib game) {
        if (!game.hasWeapons()) {
            return 1;
        }
        float millis = 1000f
                * simulation.get(player, Weapon.COOLDOWN)
                / simulation.game().tickRateHz();
        return Math.max(0, 1 - millis / Weapon.FIRE_COOLDOWN_MILLIS);
    }

    private record Reading(String label, String value, double share, Color colour) {}

    private static Reading rapidFire(double secondsLeft) {
        return new Reading(
                "Rapid fire", (int) Math.ceil(secondsLeft) + " s", secondsLeft / RapidFire.SECONDS, Palette.PICKUP);
    }

    private static Reading dodge(SimulationReader simulation, long player, ArenaRules rules) {
        double left = rules.dodgeTicksLeft(simulation, player)
                / (double) simulation.game().tickRateHz();
        double block = rules.get(ArenaSetting.DODGE_BLOCK);
        return switch (simulation.get(player, Dodge.STATE)) {
            case Dodge.ARMED -> timed("tap again", left, rules.get(ArenaSetting.DODGE_WINDOW), Palette.WARNING);
            case Dodge.ACTIVE -> new Reading("Dodge", "in the air", 1, Palette.ACCENT);
            case Dodge.DONE -> timed("blocked", left, block, Palette.BAD);
            default -> new Reading("Dodge", "ready", 1, Palette.GOOD);
        };
    }

    private static Reading timed(String state, double secondsLeft, double seconds, Color colour) {
        return new Reading(
                "Dodge", state + " " + Math.round(secondsLeft * 1000) + " ms", secondsLeft / seconds, colour);
    }

    private static void row(Canvas canvas, float left, float top, Reading reading) {
        canvas.ink(Palette.FAINT).text(reading.label, left + 8, top + 5, Canvas.SMALL);
        canvas.ink(Palette.TEXT).textEndingAt(reading.value, left + WIDTH - 8, top + 5, Canvas.SMALL);
        canvas.ink(Palette.STEEL).rectangle(left + 8, top + 22, WIDTH - 16, 3);
        canvas.ink(reading.colour).rectangle(left + 8, top + 22, (WIDTH - 16) * (float) Math.min(1, reading.share), 3);
    }
}
