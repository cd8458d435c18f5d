package dev.sidestep.demo.show;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.badlogic.gdx.Input.Buttons;
import com.badlogic.gdx.Input.Keys;
import com.badlogic.gdx.math.Vector3;
import dev.sidestep.demo.ctf.Inventory;
import dev.sidestep.demo.ctf.Scout;
import dev.sidestep.demo.game.Equipment;
import dev.sidestep.demo.game.Instagib;
import dev.sidestep.demo.game.Mode;
import dev.sidestep.demo.picture.Fighter;
import dev.sidestep.demo.picture.Palette;
import dev.sidestep.demo.world.Levels;
import dev.sidestep.ecs.Controls;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.movement.ArenaRules;
import dev.sidestep.movement.MovementRules;
import dev.sidestep.movement.component.Dodge;
import dev.sidestep.movement.component.Input;
import dev.sidestep.movement.internal.PrivateFields;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PilotTest {
    private final MovementRules rules =
            ArenaRules.builder(Levels.arena()).contact(false).build();
    private final Instagib game = new Instagib(rules, Equipment.NONE, Mode.INSTAGIB, 60);
    private final Simulation simulation = Simulation.create(game.game());
    private final long body =
            rules.spawn(simulation, rules.level().spawnPoints().get(0));
    private final Controls controls = new Controls(simulation.game());
    private final Pilot pilot = new Pilot(controls, game);

    @Test
    void theKeysOfCaptureTheFlagCountOnlyThere() {
        Instagib ctf = new Instagib(rules, Equipment.NONE, Mode.CTF, 60);
        Controls ctfControls = new Controls(ctf.game());
        for (int key : new int[] {Keys.Q, Keys.G, Keys.F}) {
            pilot.key(key, true);
            new Pilot(ctfControls, ctf).key(key, true);
        }

        assertThat(List.of(Scout.MARK, Inventory.THROW, Inventory.BOOST))
                .allMatch(button -> ctfControls.get(button) == 1);
    }

    @Test
    void aDoubleTapWithinOneFrameDodges() {
        tap(Keys.A);
        tap(Keys.A);

        tick(4);

        assertThat(simulation.get(body, Dodge.STATE)).isEqualTo(Dodge.ACTIVE);
        assertThat(simulation.get(body, PrivateFields.DODGE_DIRECTION)).isEqualTo(Dodge.LEFT);
    }

    @Test
    void tappingAgainstAHeldKeyIsNoDoubleTap() {
        pilot.key(Keys.A, true);
        tick(2);
        tap(Keys.D);
        tick(4);

        assertThat(simulation.get(body, Dodge.STATE)).isEqualTo(Dodge.ARMED);
        assertThat(simulation.get(body, Input.SIDE)).isNegative();
    }

    @Test
    void theViewTurnsBeforeAnyTickAndStopsShortOfStraightUp() {
        pilot.turn(910, -100_000);

        Fighter seen = pilot.aim(new Fighter(body, "", Palette.TEXT, Vector3.Zero, 0, 0, false, true));

        assertThat(Math.toDegrees(seen.yaw())).isCloseTo(-90, within(0.1));
        assertThat(Math.toDegrees(seen.pitch())).isCloseTo(89, within(0.1));
    }

    @Test
    void lettingGoReleasesEveryKey() {
        List.of(Keys.W, Keys.D, Keys.SPACE, Pilot.keyOf(Buttons.LEFT)).forEach(key -> pilot.key(key, true));
        assertThat(Stream.of(Input.FORWARD, Input.SIDE, Input.JUMP).map(controls::get))
                .doesNotContain(0);

        pilot.releaseAll();

        assertThat(Stream.of(Input.FORWARD, Input.SIDE, Input.JUMP).map(controls::get))
                .containsOnly(0);
    }

    private void tap(int key) {
        pilot.key(key, true);
        pilot.key(key, false);
    }

    private void tick(int count) {
        for (int i = 0; i < count; i++) {
            controls.applyTo(simulation, body);
            simulation.step();
        }
    }
}
