package dev.sidestep.netcode;

import static dev.sidestep.netcode.Stepper.roundTrip;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sidestep.ecs.EventType;
import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.Game;
import dev.sidestep.netcode.Pucks.Dart;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** Who hears of an entity that is spawned and ends between two snapshots. */
class FleetingEntityTest {
    private static final EventType WHISPER = EventType.of("whisper").sentToOwner();

    @Test
    void aClientThatSeesEverythingGetsItsPublicEventsOnce() {
        assertThat(toldOfADistantDart(cell -> {}, false)).containsExactly("burst");
        assertThat(toldOfADistantDart(cell -> {}, true)).containsExactly("burst");
    }

    @Test
    void aClientWhoseViewIsLimitedIsToldNothing() {
        assertThat(toldOfADistantDart(cell -> cell.interestRadius(100), true)).isEmpty();
        assertThat(toldOfADistantDart(cell -> cell.interestRule(sighting -> false), false))
                .isEmpty();
    }

    @Test
    void itsOwnerGetsAllItsEventsWhateverItSees() {
        Stepper stepper = start(cell -> cell.interestRadius(100));
        Player player = stepper.players.get(0);
        long dart = spawnDyingDart(stepper);
        stepper.connectionOf(player).setAvatar(dart);
        stepper.runMillis(1000);

        assertThat(player.toldOf(dart)).contains("whisper", "burst").doesNotHaveDuplicates();
    }

    private static List<String> toldOfADistantDart(Consumer<Cell.Builder> options, boolean isGivenImportance) {
        Stepper stepper = start(options);
        long dart = spawnDyingDart(stepper);
        if (isGivenImportance) {
            stepper.cell.setImportance(dart, 2);
        }
        stepper.runMillis(1000);
        return stepper.players.get(0).toldOf(dart);
    }

    private static Stepper start(Consumer<Cell.Builder> options) {
        Game game = Pucks.builder().events(WHISPER).build();
        Stepper stepper = new Stepper(1, game, server -> {}, options);
        stepper.join(roundTrip(100));
        stepper.runMillis(1000);
        return stepper;
    }

    private static long spawnDyingDart(Stepper stepper) {
        long dart = stepper.world().spawn(Pucks.Puck.class, Dart.class);
        stepper.world().set(dart, Pucks.Puck.X, Fixed.of(5000));
        stepper.world().set(dart, Dart.TICKS_LEFT, 1);
        stepper.world().emit(WHISPER, dart);
        return dart;
    }
}
