package dev.sidestep.demo.show;

import com.badlogic.gdx.Input.Buttons;
import com.badlogic.gdx.Input.Keys;
import com.badlogic.gdx.math.MathUtils;
import dev.sidestep.demo.ctf.Inventory;
import dev.sidestep.demo.ctf.Scout;
import dev.sidestep.demo.game.Instagib;
import dev.sidestep.demo.game.Weapon;
import dev.sidestep.demo.picture.Fighter;
import dev.sidestep.ecs.Angle;
import dev.sidestep.ecs.Controls;
import dev.sidestep.ecs.Field;
import dev.sidestep.movement.DoomRules;
import dev.sidestep.movement.component.Input;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Turns keys and the mouse into input. Each event goes to the {@link Controls} as it comes, so no tap is lost however
 * slow the frame, and the camera reads its angles back from there without waiting for a tick.
 */
final class Pilot {
    private static final int RUN = DoomRules.RUN_COMMAND;
    private static final int STRAFE = 40;

    /** About a tenth of a degree for each count of the mouse, in whole steps of the input's precision. */
    private static final int TURN_PER_COUNT = 18 << 16;

    private static final int MAX_PITCH = Angle.ofDegrees(89);

    private record Binding(Field field, int value) {}

    /** Mouse buttons come as keys below zero. */
    private static final Map<Integer, Binding> BINDINGS = Map.ofEntries(
            Map.entry(Keys.W, new Binding(Input.FORWARD, RUN)),
            Map.entry(Keys.UP, new Binding(Input.FORWARD, RUN)),
            Map.entry(Keys.S, new Binding(Input.FORWARD, -RUN)),
            Map.entry(Keys.DOWN, new Binding(Input.FORWARD, -RUN)),
            Map.entry(Keys.D, new Binding(Input.SIDE, STRAFE)),
            Map.entry(Keys.RIGHT, new Binding(Input.SIDE, STRAFE)),
            Map.entry(Keys.A, new Binding(Input.SIDE, -STRAFE)),
            Map.entry(Keys.LEFT, new Binding(Input.SIDE, -STRAFE)),
            Map.entry(Keys.SPACE, new Binding(Input.JUMP, 1)),
            Map.entry(Keys.Q, new Binding(Scout.MARK, 1)),
            Map.entry(Keys.G, new Binding(Inventory.THROW, 1)),
            Map.entry(Keys.F, new Binding(Inventory.BOOST, 1)),
            Map.entry(keyOf(Buttons.LEFT), new Binding(Weapon.FIRE, 1)),
            Map.entry(keyOf(Buttons.RIGHT), new Binding(Weapon.LAUNCH, 1)));

    private final Controls controls;
    private final Instagib game;
    private final List<Integer> heldKeys = new ArrayList<>();

    Pilot(Controls controls, Instagib game) {
        this.controls = controls;
        this.game = game;
    }

    static int keyOf(int mouseButton) {
        return -2 - mouseButton;
    }

    /** Of opposite keys the later wins. If they cancelled, tapping one would double-tap the other. */
    void key(int key, boolean isDown) {
        Binding binding = BINDINGS.get(key);
        if (binding == null || !isInGame(binding.field)) {
            return;
        }
        heldKeys.remove(Integer.valueOf(key));
        if (isDown) {
            heldKeys.add(key);
        }
        int value = 0;
        for (int held : heldKeys) {
            Binding other = Objects.requireNonNull(BINDINGS.get(held));
            value = other.field.equals(binding.field) ? other.value : value;
        }
        controls.set(binding.field, value);
    }

    /** Holds the keys that are still down from before. The view angles come with the avatar. */
    void takeOver(Pilot earlier) {
        earlier.heldKeys.forEach(key -> key(key, true));
    }

    void releaseAll() {
        List.copyOf(heldKeys).forEach(key -> key(key, false));
    }

    void turn(int countsRight, int countsDown) {
        controls.set(Input.YAW, controls.get(Input.YAW) - countsRight * TURN_PER_COUNT);
        long pitch = controls.get(Input.PITCH) - (long) countsDown * TURN_PER_COUNT;
        controls.set(Input.PITCH, (int) MathUtils.clamp(pitch, -MAX_PITCH, MAX_PITCH));
    }

    void face(int yaw) {
        controls.set(Input.YAW, yaw);
        controls.set(Input.PITCH, 0);
    }

    /** The player, looking where the mouse points now. */
    Fighter aim(Fighter player) {
        return player.looking(radians(Input.YAW), radians(Input.PITCH));
    }

    private boolean isInGame(Field input) {
        if (input.equals(Weapon.FIRE) || input.equals(Weapon.LAUNCH)) {
            return game.hasWeapons();
        }
        return game.isCtf()
                || !List.of(Scout.MARK, Inventory.THROW, Inventory.BOOST).contains(input);
    }

    private float radians(Field angle) {
        return (float) Math.toRadians(Angle.toDegrees(controls.get(angle)));
    }
}
