package dev.sidestep.netcode;

import static dev.sidestep.netcode.Stepper.roundTrip;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sidestep.ecs.Field;
import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.SimComponent;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.netcode.Pucks.Puck;
import dev.sidestep.netcode.Stepper.PuckHandler;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LagCompensationTest {
    private static final int UNITS_PER_TICK = 2;

    public static final class Ablaze extends SimComponent {
        public static final Field HEAT = Field.integer("heat", 0, 9);
    }

    private Consumer<Cell> beforeTick = cell -> {};
    private Consumer<Cell> afterTick = cell -> {};
    private final Stepper stepper = new Stepper(
            1,
            Pucks.builder().components(Ablaze.class).build(),
            server -> {},
            cell -> cell.handler(new PuckHandler() {
                @Override
                public void beforeTick(Cell in) {
                    beforeTick.accept(in);
                }

                @Override
                public void afterTick(Cell in) {
                    afterTick.accept(in);
                }
            }));
    private final Simulation world = stepper.world();
    private final long target = stepper.spawnPuck(0, 0);

    LagCompensationTest() {
        world.set(target, Puck.VX, Fixed.of(UNITS_PER_TICK));
    }

    private double pastX(Connection shooter) {
        return Fixed.toUnits(stepper.cell.asSeenBy(shooter).get(target, Puck.X));
    }

    private Connection liar() {
        Meddler liar = Meddler.joined(stepper, client -> {});
        liar.forgeInput(field -> 0, Integer.MAX_VALUE);
        stepper.runMillis(2000);
        return liar.connection();
    }

    @ParameterizedTest
    @CsvSource({"INTERPOLATE, 40", "INTERPOLATE, 250", "SIMULATE, 150"})
    void theServerSeesATargetWhereTheShooterDrewIt(RemoteMode mode, int roundTripMillis) {
        Player player = stepper.join(roundTrip(roundTripMillis), client -> client.remoteMode(mode));
        Connection shooter = stepper.connectionOf(player);
        stepper.runMillis(2000);
        Map<Long, Double> drawn = new HashMap<>();
        double[] lastDrawn = {0};
        player.afterFrame = () -> lastDrawn[0] = player.client.view().getDouble(target, Puck.X);
        stepper.runMillis(20);
        player.eachTick = controls -> drawn.put(player.client.simulation().tick() + 1, lastDrawn[0]);
        stepper.runMillis(500);

        List<Double> errors = new ArrayList<>();
        beforeTick = cell -> errors.add(pastX(shooter) - drawn.get(world.tick() + 1));
        afterTick = cell -> errors.add(pastX(shooter) - drawn.get(world.tick()));
        stepper.runMillis(2000);
        assertThat(errors).hasSizeGreaterThan(200).allMatch(error -> Math.abs(error) <= 0.125);
    }

    @Test
    void aLyingClientGetsHalfASecondAndNoMore() {
        Connection liar = liar();
        assertThat(Fixed.toUnits(world.get(target, Puck.X)) - pastX(liar)).isEqualTo(30.0 * UNITS_PER_TICK);
    }

    @Test
    void thePastNeverReachesAcrossATeleportOrASpawn() {
        Connection liar = liar();
        world.set(target, Puck.X, Fixed.of(9000));
        world.markTeleported(target);
        long newborn = stepper.spawnPuck(0, 0);
        for (int step = 0; step < 240; step++) {
            assertThat(pastX(liar)).isGreaterThanOrEqualTo(9000);
            assertThat(stepper.cell.asSeenBy(liar).sees(target)).isFalse();
            assertThat(stepper.cell.asSeenBy(liar).sees(newborn)).isFalse();
            stepper.step();
        }
        stepper.runMillis(100);
        assertThat(stepper.cell.asSeenBy(liar).sees(target)).isTrue();
        assertThat(stepper.cell.asSeenBy(liar).sees(newborn)).isTrue();
    }

    @Test
    void aTargetKeepsItsPastWhenItsComponentsChange() {
        Connection liar = liar();
        for (Runnable change :
                List.<Runnable>of(() -> world.add(target, Ablaze.class), () -> world.remove(target, Ablaze.class))) {
            change.run();
            stepper.runMillis(100);
            assertThat(Fixed.toUnits(world.get(target, Puck.X)) - pastX(liar)).isEqualTo(30.0 * UNITS_PER_TICK);
        }
    }

    @Test
    void theShootersOwnEntityIsNotRewound() {
        Player player = stepper.join(roundTrip(200)).roam(1);
        stepper.runMillis(2000);
        assertThat(stepper.cell.asSeenBy(stepper.connectionOf(player)).get(player.avatar(), Puck.X))
                .isNotZero()
                .isEqualTo(world.get(player.avatar(), Puck.X));
    }
}
