package dev.sidestep.netcode.internal.session.packet;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class ReplayWindowTest {
    @Property(seed = "44", tries = 300)
    void theReplayWindowAdmitsExactlyTheNewAndRecent(
            @ForAll List<@IntRange(min = -300, max = 300) Integer> jumps,
            @ForAll @IntRange(min = 1, max = 300) int wraps) {
        long first = ((long) wraps << 24) - 100;
        ReplayWindow window = new ReplayWindow(first);
        Set<Long> seen = new HashSet<>();
        long newest = first - 1;
        for (int jump : jumps) {
            long number = newest + jump;
            assertThat(window.expand((int) number & 0xFFFFFF)).isEqualTo(number);
            assertThat(window.admit(number)).isEqualTo(number > newest - 256 && seen.add(number));
            newest = Math.max(newest, number);
        }
    }
}
