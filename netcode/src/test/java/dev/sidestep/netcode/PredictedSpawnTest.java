package dev.sidestep.netcode;

import static dev.sidestep.netcode.Stepper.roundTrip;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.artemis.Component;
import com.artemis.ComponentMapper;
import dev.sidestep.ecs.SimulationReader;
import dev.sidestep.netcode.Pucks.Dart;
import dev.sidestep.netcode.Pucks.Pilot;
import dev.sidestep.netcode.status.Counter;
import dev.sidestep.netcode.testing.Diagnostics;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A dart that the shooter's own prediction creates. */
class PredictedSpawnTest {
    /** An ordinary Artemis component, such as a renderer attaches. */
    public static final class Sprite extends Component {}

    private final Stepper stepper = new Stepper(1);
    private final Player player = stepper.join(roundTrip(200), client -> Diagnostics.forceRollback(client, true));
    private final SimulationReader predicted = player.client.simulation();

    private static List<Long> dartsIn(SimulationReader simulation) {
        List<Long> darts = new ArrayList<>();
        simulation.forEach(Dart.class, darts::add);
        return darts;
    }

    /** Taps the trigger, and returns the dart that is there a tick and a frame later. */
    private long fire() {
        player.client.controls().set(Pilot.FIRE, true);
        player.client.controls().set(Pilot.FIRE, false);
        stepper.runMillis(26);
        assertThat(dartsIn(predicted)).hasSize(1);
        return dartsIn(predicted).get(0);
    }

    @Test
    void itIsSeenAtOnceAndBecomesTheServersWithNoJumpAndNoTwin() {
        player.frameNs = 4_000_000;
        stepper.runMillis(2000);
        long dart = fire();
        assertThat(dartsIn(stepper.world())).isEmpty();
        stepper.runMillis(20);
        player.afterFrame = () -> assertThat(dartsIn(predicted)).isSubsetOf(dart);
        Trail trail = new Trail(player, dart);
        stepper.runMillis(400);
        assertThat(dartsIn(stepper.world())).containsExactly(dart);
        stepper.runMillis(1500);

        assertThat(trail.steps().getMin()).isCloseTo(1.92, within(0.05));
        assertThat(trail.steps().getMax()).isCloseTo(1.92, within(0.05));
        assertThat(player.toldOf(dart)).containsExactly("spawn", "despawn", "predicted burst", "confirmed burst");
        assertThat(player.corrections).isEmpty();
    }

    @Test
    void itsArtemisEntityAndOrdinaryComponentsSurviveRollbacksToBeforeItsBirth() {
        stepper.runMillis(1000);
        long dart = fire();
        int artemisId = predicted.artemisId(dart);
        ComponentMapper<Sprite> sprites = predicted.world().getMapper(Sprite.class);
        Sprite sprite = sprites.create(artemisId);
        long replayed = player.client.count(Counter.REPLAYED_TICKS);
        stepper.runMillis(500);

        assertThat(player.client.count(Counter.REPLAYED_TICKS) - replayed).isGreaterThan(150);
        assertThat(predicted.artemisId(dart)).isEqualTo(artemisId);
        assertThat(sprites.get(artemisId)).isSameAs(sprite);
    }

    @Test
    void itIsWithdrawnIfTheServerDidNotFire() {
        stepper.runMillis(1000);
        stepper.world().set(player.avatar(), Pilot.AMMO, 0);
        long dart = fire();
        int artemisId = predicted.artemisId(dart);
        stepper.runMillis(200);

        assertThat(player.toldOf(dart)).containsExactly("spawn", "despawn");
        assertThat(predicted.world().getEntityManager().isActive(artemisId)).isFalse();
        stepper.runMillis(1500);
        assertThat(player.toldOf(dart)).hasSize(2);
    }

    @ParameterizedTest
    @EnumSource(RemoteMode.class)
    void anotherPlayerSeesItOnceInAnyMode(RemoteMode mode) {
        Player other = stepper.join(roundTrip(100));
        stepper.cell.setRemoteMode(player.avatar(), mode);
        stepper.runMillis(1000);
        long dart = fire();
        other.afterFrame = () -> assertThat(dartsIn(other.client.simulation())).isSubsetOf(dart);
        stepper.runMillis(2000);

        assertThat(other.toldOf(dart)).containsOnlyOnce("spawn", "despawn");
    }
}
