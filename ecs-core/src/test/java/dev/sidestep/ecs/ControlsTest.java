package dev.sidestep.ecs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sidestep.ecs.Rockets.Launcher;
import dev.sidestep.ecs.internal.Internals;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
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

    @Test
    void twoDeviceThreadsLoseNoChange() throws Exception {
        ExecutorService device = Executors.newSingleThreadExecutor();
        CyclicBarrier start = new CyclicBarrier(2);
        try {
            for (int round = 0; round < 5000; round++) {
                Future<?> other = device.submit(() -> tapTwice(start, Launcher.STEER));
                tapTwice(start, Launcher.FIRE);
                other.get();
                for (int held : new int[] {1, 0, 1, 0}) {
                    controls.applyTo(simulation, launcher);
                    assertThat(simulation.get(launcher, Launcher.FIRE)).isEqualTo(held);
                    assertThat(simulation.get(launcher, Launcher.STEER)).isEqualTo(held);
                }
            }
        } finally {
            device.shutdownNow();
        }
    }

    private Field tapTwice(CyclicBarrier start, Field key) throws Exception {
        start.await();
        for (int change = 0; change < 4; change++) {
            controls.set(key, change % 2 == 0);
        }
        return key;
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
