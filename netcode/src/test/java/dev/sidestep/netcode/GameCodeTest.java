package dev.sidestep.netcode;

import static dev.sidestep.netcode.Stepper.roundTrip;
import static org.assertj.core.api.Assertions.assertThat;

import com.artemis.BaseSystem;
import dev.sidestep.ecs.Fixed;
import dev.sidestep.netcode.Pucks.Pilot;
import dev.sidestep.netcode.Pucks.Puck;
import dev.sidestep.netcode.Stepper.PuckHandler;
import dev.sidestep.netcode.status.Counter;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What a game's handler, renderer and tests are given. */
class GameCodeTest {
    /** Notes where the avatar is drawn, and whether it hops. */
    private static final class Renderer extends BaseSystem {
        final List<String> frames = new ArrayList<>();
        private final Client client;

        Renderer(Client client) {
            this.client = client;
        }

        @Override
        protected void processSystem() {
            View view = client.view();
            frames.add(view.getDouble(client.avatar(), Puck.X) + " " + view.is(client.avatar(), Pilot.HOP));
        }
    }

    @Test
    void whatOnOpenSpawnsIsThereBeforeTheFirstTickAndAppearsAsNoSpawn() {
        List<Long> scenery = new ArrayList<>();
        Stepper stepper = new Stepper(
                1,
                Pucks.builder().build(),
                server -> {},
                cell -> cell.handler(new PuckHandler() {
                    @Override
                    public void onOpen(Cell opened) {
                        scenery.add(opened.simulation().spawn(Puck.class));
                    }
                }));
        assertThat(scenery).hasSize(1);
        Player player = stepper.join(roundTrip(20));
        stepper.runMillis(300);
        assertThat(player.toldOf(scenery.get(0))).containsExactly("enter");
    }

    @Test
    void everyPluginGetsTheClientAndItsSystemsDrawFromTheView() {
        Stepper stepper = new Stepper(1);
        List<Client> given = new ArrayList<>();
        Player player = stepper.join(
                roundTrip(20),
                builder -> builder.plugin((client, world) -> world.with(new Renderer(client)))
                        .plugin((client, world) -> given.add(client)));
        player.client.simulation().world().process();
        stepper.world().set(player.avatar(), Puck.X, Fixed.of(2.5));
        player.client.controls().set(Pilot.HOP, true);
        stepper.runMillis(8000);
        player.client.simulation().world().process();

        assertThat(given).containsExactly(player.client);
        assertThat(player.client.simulation().world().getSystem(Renderer.class).frames)
                .containsExactly("0.0 false", "2.5 true");
    }

    @Test
    void correctionsCountEveryPredictedEntityAndTheAvatarHasItsOwnCount() {
        Stepper stepper = new Stepper(1);
        Player player = stepper.join(roundTrip(100));
        long ball = stepper.spawnPuck(0, 50);
        stepper.cell.setRemoteMode(ball, RemoteMode.PREDICT);
        for (long moved : new long[] {ball, ball, player.avatar()}) {
            stepper.runMillis(500);
            stepper.world().set(moved, Puck.X, stepper.world().get(moved, Puck.X) + Fixed.ONE);
        }
        stepper.runMillis(500);
        assertThat(player.client.count(Counter.CORRECTIONS))
                .isEqualTo(player.corrections.size())
                .isEqualTo(3);
        assertThat(player.client.count(Counter.AVATAR_CORRECTIONS)).isOne();
    }

    @Test
    void whatIsBeyondTheLimitsOnEntitiesIsCounted() {
        Stepper stepper = new Stepper(1);
        Connection member = stepper.connectionOf(stepper.join(roundTrip(20)));
        assertThat(member.count(Counter.WITHHELD_ENTITIES) + member.count(Counter.UNPREDICTED_ENTITIES))
                .isZero();
        for (int i = 0; i < 4009; i++) {
            long puck = stepper.spawnPuck(0, 0);
            if (i < 260) {
                stepper.cell.setRemoteMode(puck, RemoteMode.PREDICT);
            }
        }
        long snapshots = member.count(Counter.SNAPSHOTS);
        stepper.runUntil(() -> member.count(Counter.SNAPSHOTS) == snapshots + 2);

        // The avatar takes one of the 4,000 and one of the 256.
        assertThat(member.count(Counter.WITHHELD_ENTITIES)).isEqualTo(2 * 10);
        assertThat(member.count(Counter.UNPREDICTED_ENTITIES)).isEqualTo(2 * 5);
    }
}
