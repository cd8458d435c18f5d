package dev.sidestep.ecs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ThrowingListenerTest {
    private final Simulation simulation = Simulation.create(Rockets.builder().build());
    private final long source = simulation.spawn();
    private final List<Integer> heard = new ArrayList<>();

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void everyListenerHearsEveryEventOnceAndTheFirstFailureComesOut(boolean saved) {
        List<Integer> heardByThrower = new ArrayList<>();
        simulation.addEventListener(event -> {
            heardByThrower.add(event.get(Rockets.SIZE));
            throw new AssertionError("size " + event.get(Rockets.SIZE));
        });
        simulation.addEventListener(event -> heard.add(event.get(Rockets.SIZE)));
        if (saved) {
            simulation.save();
        }
        emitThree();

        assertThatThrownBy(simulation::step)
                .hasMessage("size 1")
                .satisfies(first -> assertThat(first.getSuppressed()).hasSize(2));
        simulation.step();

        assertThat(heard).containsExactly(1, 2, 3).isEqualTo(heardByThrower);
        assertThat(simulation.tick()).isEqualTo(2);
    }

    @Test
    void aListenerThatStepsIsRefusedAndNoEventIsLost() {
        simulation.addEventListener(event -> simulation.step());
        simulation.addEventListener(event -> heard.add(event.get(Rockets.SIZE)));
        emitThree();

        assertThatThrownBy(simulation::step).hasMessageStartingWith("a listener cannot step");

        assertThat(heard).containsExactly(1, 2, 3);
        assertThat(simulation.tick()).isOne();
    }

    private void emitThree() {
        for (int size = 1; size <= 3; size++) {
            simulation.emit(Rockets.BURST, source).set(Rockets.SIZE, size);
        }
    }
}
