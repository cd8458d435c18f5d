package dev.sidestep.netcode;

import static dev.sidestep.netcode.Stepper.roundTrip;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sidestep.ecs.EventType;
import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.Game;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.netcode.Pucks.Dart;
import dev.sidestep.netcode.Pucks.Puck;
import dev.sidestep.netcode.Stepper.PuckHandler;
import dev.sidestep.netcode.status.Counter;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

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

    @ParameterizedTest
    @CsvSource({"0, false", "1, false", "5, false", "50, false", "0, true", "50, true"})
    void anEventThatAHandlerEmitsAsItDespawnsIsToldOrCounted(int lifeTicks, boolean hasRule) {
        Deque<Long> living = new ArrayDeque<>();
        int[] emitted = {0};
        CellHandler handler = new PuckHandler() {
            @Override
            public void afterTick(Cell cell) {
                Simulation world = cell.simulation();
                if (world.tick() >= 100 && world.tick() < 300) {
                    living.add(world.spawn(Puck.class));
                }
                if (living.size() > lifeTicks || (world.tick() >= 300 + lifeTicks && !living.isEmpty())) {
                    world.emit(Pucks.BURST, living.getFirst());
                    world.despawn(living.removeFirst());
                    emitted[0]++;
                }
            }
        };
        Stepper stepper = new Stepper(1, Pucks.builder().build(), server -> {}, cell -> {
            cell.handler(handler).interestRadius(100).snapshotRateHz(20);
            if (hasRule) {
                cell.interestRule(sighting -> true);
            }
        });
        List.of(0, 60, 200).forEach(millis -> stepper.connect(roundTrip(millis), client -> {}));
        stepper.runMillis(8000);

        boolean canBeJudged = !hasRule || lifeTicks > 0;
        assertThat(emitted[0]).isEqualTo(200);
        for (Player player : stepper.players) {
            assertThat(player.told.stream().filter(told -> told.what().equals("burst")))
                    .doesNotHaveDuplicates()
                    .hasSize(canBeJudged ? 200 : 0);
            assertThat(stepper.connectionOf(player).count(Counter.DROPPED_EVENTS))
                    .isEqualTo(canBeJudged ? 0 : 200);
        }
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
