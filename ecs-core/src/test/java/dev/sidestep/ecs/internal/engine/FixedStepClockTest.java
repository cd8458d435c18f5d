package dev.sidestep.ecs.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class FixedStepClockTest {
    private final FixedStepClock clock = new FixedStepClock(60, 5);

    @Test
    void anHourOfUnevenFramesGivesExactlyAnHourOfTicks() {
        SplittableRandom random = new SplittableRandom(1);
        long ticks = 0;
        for (long leftNs = 3_600_000_000_000L; leftNs > 0; ) {
            long frameNs = Math.min(leftNs, random.nextLong(50_000_000));
            ticks += clock.advance(frameNs);
            leftNs -= frameNs;
        }
        assertThat(ticks).isEqualTo(216_000);
        assertThat(clock.blend()).isZero();
    }

    @Test
    void theBlendIsTheShareOfATickThatIsLeftOver() {
        assertThat(clock.advance(25_000_000)).isEqualTo(1);
        assertThat(clock.blend()).isEqualTo(0.5);
        assertThat(clock.advance(clock.nanosToNextTick() - 1)).isZero();
        assertThat(clock.advance(1)).isEqualTo(1);
    }

    @Test
    void catchUpIsBoundedForAnyFrameTime() {
        assertThat(clock.advance(3_000_000_000L)).isEqualTo(5);
        assertThat(clock.droppedTicks()).isEqualTo(175);
        assertThat(clock.advance(Long.MIN_VALUE)).isZero();
        assertThat(clock.advance(Long.MAX_VALUE)).isEqualTo(5);
    }
}
