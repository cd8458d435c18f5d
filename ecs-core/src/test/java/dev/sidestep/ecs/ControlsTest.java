package dev.sidestep.ecs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sidestep.ecs.Rockets.Launcher;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ControlsTest {
    private final Game game = Rockets.builder().build();
    private final Simulation simulation = Simulation.create(game);
    private final long launcher = simulation.spawn(Launcher.class);
    private final Controls controls = new Controls(game);

    private int[] nextTicks(Field field, int count) {
        return IntStream.range(0, count)
                .map(tick -> {
                    controls.applyTo(simulation, launcher);
                    return simulation.get(launcher, field);
                })
                .toArray();
    }

    @Test
    void aTapBetweenTwoTicksLastsOneTick() {
        controls.set(Launcher.FIRE, true);
        controls.set(Launcher.FIRE, false);

        assertThat(nextTicks(Launcher.FIRE, 3)).containsExactly(1, 0, 0);
    }

    @Test
    void aDoubleTapWithinOneFrameStaysTwoEvenWhereTheRingWraps() {
        for (int round = 0; round < 300; round++) {
            for (int value : new int[] {-1, 0, -1, 1, 0}) {
                controls.set(Launcher.STEER, value);
            }
            assertThat(nextTicks(Launcher.STEER, 6)).containsExactly(-1, 0, -1, 1, 0, 0);
        }
    }

    @Test
    void anAngleTakesItsLatestValueRoundedToItsPrecision() {
        controls.set(Launcher.AIM, Angle.ofDegrees(-30));
        controls.set(Launcher.AIM, Angle.ofDegrees(90.1));

        assertThat(nextTicks(Launcher.AIM, 1)).containsExactly(Angle.QUARTER);
    }

    @Test
    void aFloodOfChangesSoonEndsAtTheLatestValue() {
        for (int i = 0; i <= 10_000; i++) {
            controls.set(Launcher.FIRE, i % 2 == 0);
        }
        assertThat(nextTicks(Launcher.FIRE, 10)).endsWith(1, 1, 1);
    }

    @Test
    void onlyInputsWithinTheirRangeCanBeSet() {
        assertThatThrownBy(() -> controls.set(Launcher.AMMO, 1)).hasMessageContaining("Launcher.ammo is not an input");
        assertThatThrownBy(() -> controls.set(Launcher.STEER, 2)).hasMessageContaining("range is -1 to 1");
    }
}
