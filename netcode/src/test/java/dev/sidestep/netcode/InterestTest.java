package dev.sidestep.netcode;

import static dev.sidestep.netcode.Stepper.roundTrip;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sidestep.ecs.Fixed;
import dev.sidestep.netcode.Pucks.Pilot;
import dev.sidestep.netcode.Pucks.Puck;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class InterestTest {
    private static final int RADIUS = 800;

    private final Set<Long> hidden = new HashSet<>();
    private final Set<Long> nearOnly = new HashSet<>();
    private final Stepper stepper = new Stepper(
            1,
            Pucks.builder().build(),
            server -> {},
            cell -> cell.interestRadius(RADIUS)
                    .interestRule(sighting -> !hidden.contains(sighting.entity())
                            && (sighting.isNear() || !nearOnly.contains(sighting.entity()))));
    private final Player player = stepper.join(roundTrip(200));

    private boolean sees(long entity) {
        return player.client.simulation().exists(entity);
    }

    private void put(long entity, double xUnits, int thenMillis) {
        stepper.world().set(entity, Puck.X, Fixed.of(xUnits));
        stepper.runMillis(thenMillis);
    }

    @Test
    void anEntityEntersAtTheRadiusAndLeavesAnEighthFurther() {
        long puck = stepper.spawnPuck(2000, 0);
        put(puck, RADIUS + 1, 1000);
        assertThat(sees(puck)).isFalse();
        put(puck, RADIUS, 1000);
        assertThat(sees(puck)).isTrue();
        put(puck, 900, 1000);
        assertThat(sees(puck)).isTrue();
        put(puck, 901, 1000);
        assertThat(player.toldOf(puck)).containsExactly("enter", "leave");
    }

    @Test
    void aClientSeesExactlyThoseWithinTheRadiusWhereverItStands() {
        SplittableRandom random = new SplittableRandom(1);
        for (int centre : new int[] {0, -31_000, 12_345, 31_000}) {
            stepper.world().set(player.avatar(), Puck.Y, Fixed.of(centre));
            put(player.avatar(), centre, 500);
            Map<Long, Boolean> isNear = new HashMap<>();
            for (int i = 0; i < 300; i++) {
                int dx = random.nextInt(-1200, 1200);
                int dy = random.nextInt(-1200, 1200);
                isNear.put(stepper.spawnPuck(centre + dx, centre + dy), Math.hypot(dx, dy) <= RADIUS);
            }
            stepper.runMillis(1500);
            isNear.forEach((puck, near) -> assertThat(sees(puck)).isEqualTo(near));
        }
    }

    @Test
    void anEntityThatOscillatesOnEitherBoundaryDoesNotFlicker() {
        long puck = stepper.spawnPuck(RADIUS - 1, 0);
        for (int boundary : new int[] {RADIUS, 900}) {
            for (int i = 0; i < 40; i++) {
                put(puck, boundary - 5, 100);
                put(puck, boundary + 5, 100);
            }
        }
        assertThat(player.toldOf(puck)).containsExactly("spawn");
    }

    @Test
    void anEntityThatLeavesAndReturnsWithinARoundTripNeverGoes() {
        long puck = stepper.spawnPuck(700, 0);
        stepper.runMillis(1000);
        put(puck, 5000, 180);
        put(puck, 710, 1000);
        hidden.add(puck);
        put(puck, 720, 180);
        hidden.clear();
        stepper.runMillis(1000);

        assertThat(player.toldOf(puck)).containsExactly("spawn");
        assertThat(player.client.view().getDouble(puck, Puck.X)).isEqualTo(720);
    }

    @Test
    void anEntityThatReturnsAtAnyMomentOfItsLeavingIsThereOnce() {
        player.link.set(roundTrip(200).withJitter(Duration.ofMillis(60)).withLossPercent(15));
        long puck = stepper.spawnPuck(700, 0);
        for (int awayMillis = 150; awayMillis < 900; awayMillis += 20) {
            put(puck, 5000, awayMillis);
            put(puck, awayMillis / 2.0, 1200);
            assertThat(player.client.view().getDouble(puck, Puck.X)).isCloseTo(awayMillis / 2.0, within(0.5));
        }
        assertThat(String.join(" ", player.toldOf(puck))).matches("(spawn|enter)( leave enter)+");
        assertThat(stepper.audit.checkedStates()).isPositive();
        assertThat(stepper.audit.mismatches()).isZero();
    }

    @Test
    void anAlwaysRelevantEntityIsSeenFromAfarIfTheRuleAgrees() {
        long flag = stepper.spawnPuck(20_000, 0);
        long enemy = stepper.spawnPuck(20_000, 0);
        stepper.cell.setAlwaysRelevant(flag, true);
        stepper.cell.setAlwaysRelevant(enemy, true);
        nearOnly.add(enemy);
        stepper.runMillis(1000);
        assertThat(List.of(sees(flag), sees(enemy))).containsExactly(true, false);

        stepper.cell.setAlwaysRelevant(flag, false);
        put(enemy, 100, 1000);
        assertThat(List.of(sees(flag), sees(enemy))).containsExactly(false, true);
    }

    @Test
    void theRuleHidesWhatIsNearButNeverTheClientsOwn() {
        long puck = stepper.spawnPuck(10, 0);
        stepper.runMillis(1000);
        hidden.addAll(List.of(puck, player.avatar()));
        stepper.runMillis(1000);

        assertThat(player.toldOf(puck)).containsExactly("spawn", "leave");
        assertThat(sees(player.avatar())).isTrue();
    }

    @Test
    void aSpectatorSeesFromTheEntityItFollows() {
        long here = stepper.spawnPuck(10, 0);
        long there = stepper.spawnPuck(9000, 0);
        stepper.connectionOf(player).lookFrom(there);
        stepper.runMillis(1000);
        assertThat(List.of(sees(here), sees(there))).containsExactly(false, true);
    }

    @Test
    void aFullViewStillHasRoomForTheClientsOwn() {
        for (int i = 0; i < 4200; i++) {
            stepper.spawnPuck(i % 100, i / 100.0);
        }
        stepper.runUntil(() -> player.client.simulation().entityCount() == 4000);
        long next = stepper.world().spawn(Puck.class, Pilot.class);
        stepper.connectionOf(player).setAvatar(next);
        stepper.runMillis(500);

        assertThat(player.avatar()).isEqualTo(next);
        assertThat(player.client.simulation().entityCount()).isEqualTo(4001);
    }
}
