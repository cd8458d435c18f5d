package dev.sidestep.ecs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sidestep.ecs.Rockets.Launcher;
import dev.sidestep.ecs.internal.Internals;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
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

    /** The ring buffer takes one writer at a time, and a race would not show on every machine. */
    @Test
    void deviceThreadsTakeTurnsAndNeverHoldUpATick() throws InterruptedException {
        Thread second = new Thread(() -> controls.set(Launcher.FIRE, true));
        synchronized (Internals.of(controls)) {
            second.start();
            while (second.isAlive() && second.getState() != Thread.State.BLOCKED) {
                second.join(1);
            }
            assertThat(CompletableFuture.supplyAsync(() -> nextTicks(Launcher.FIRE, 1)))
                    .succeedsWithin(Duration.ofMinutes(1))
                    .isEqualTo(new int[] {0});
        }
        second.join();

        assertThat(nextTicks(Launcher.FIRE, 1)).containsExactly(1);
    }

    @Test
    void theyAreNotAppliedToAnotherGameOrBehindAClientsBack() {
        assertThatThrownBy(() -> new Controls(Rockets.builder().build()).applyTo(simulation, launcher))
                .hasMessage("the controls were made for another Game");

        Internals.of(controls).reserve();
        assertThatThrownBy(() -> controls.applyTo(simulation, launcher))
                .hasMessageContaining("a client's, which applies them itself");
    }
}
