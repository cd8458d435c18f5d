package dev.sidestep.netcode;

import static dev.sidestep.netcode.Stepper.roundTrip;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.sidestep.ecs.Attachment;
import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.ecs.SimulationReader;
import dev.sidestep.netcode.Pucks.Pilot;
import dev.sidestep.netcode.Pucks.Puck;
import dev.sidestep.netcode.Yard.Coin;
import dev.sidestep.netcode.Yard.Hands;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

/** What must hold while several players touch, carry and own things by turns. */
class BusyYardTest {
    private final Stepper stepper = Yard.stepper(cell -> cell.predictionRadius(60));
    private final Simulation world = stepper.world();
    private final SplittableRandom random = new SplittableRandom(1);

    @Test
    void onceWarmWritesHandoversAndAttachmentsAllocateNothing() {
        long[] coins = new long[6];
        List<Yard.Taking> takings = List.of(Yard.Taking.FLAG, Yard.Taking.COLUMN, Yard.Taking.REMOVE);
        for (int i = 0; i < coins.length; i++) {
            coins[i] = Yard.spawnCoin(world, takings.get(i % takings.size()), 50 * i - 150, 0);
            Yard.spawn(world, i % 2 == 0 ? Yard.Flag.class : Yard.Door.class, 50 * i - 125, 0);
        }
        long target = Yard.spawn(world, Yard.Target.class, 0, 500);
        for (int i = 0; i < 2; i++) {
            patrol(stepper.join(roundTrip(150).withLossPercent(5), client -> client.localPlayers(2)));
        }

        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long leastBytes = Long.MAX_VALUE;
        for (int round = 0; round < 40 && leastBytes > 0; round++) {
            long before = threads.getCurrentThreadAllocatedBytes();
            for (int second = 0; second < 10; second++) {
                world.set(target, Yard.Target.HEALTH, 100);
                for (long coin : coins) {
                    world.add(coin, Coin.class);
                    world.set(coin, Coin.IS_TAKEN, false);
                    world.set(coin, Coin.WORTH, 1);
                }
                stepper.runMillis(1000);
            }
            leastBytes = Math.min(leastBytes, threads.getCurrentThreadAllocatedBytes() - before);
        }

        assertThat(leastBytes).isZero();
        assertThat(stepper.players).allMatch(player -> world.get(player.avatar(), Hands.PURSE) > 10);
    }

    /** Runs to and fro over the things, and uses and zaps at random. */
    private void patrol(Player player) {
        player.keepsNotes = false;
        player.client.controls().set(Pilot.PUSH_X, 1);
        player.eachTick = controls -> {
            int x = player.client.simulation().get(player.avatar(), Puck.X);
            if (Math.abs(x) > Fixed.of(200)) {
                controls.set(Pilot.PUSH_X, -Integer.signum(x));
            }
            controls.set(Hands.USE, random.nextInt(10) == 0);
            controls.set(Hands.ZAP, player.client.simulation().tick() % 40 == 0);
        };
    }

    @Test
    void anOwnersFieldReachesNobodyElseWhileTheCarChangesHands() {
        long car = Yard.spawn(world, Pilot.class, 30, 0);
        List<Connection> members = new ArrayList<>();
        int[] framesWithOwnAmmo = {0};
        for (int i = 0; i < 3; i++) {
            Player player = stepper.join(roundTrip(150).withLossPercent(10).withJitter(Duration.ofMillis(40)));
            members.add(stepper.connectionOf(player));
            int ownAmmo = i;
            SimulationReader copy = player.client.simulation();
            player.afterFrame = () -> {
                if (copy.exists(car) && copy.get(car, Pilot.AMMO) != 1_000_000) {
                    assertThat(copy.get(car, Pilot.AMMO)).isEqualTo(ownAmmo);
                    framesWithOwnAmmo[0]++;
                }
            };
        }

        for (int turn = 0; turn < 100; turn++) {
            int next = random.nextInt(members.size());
            Connection member = members.get(next);
            world.set(car, Pilot.AMMO, next);
            member.setOwned(car, turn % 3 == 0);
            member.setSeesOwnerFields(car, turn % 3 == 1);
            if (turn % 3 == 2) {
                world.attachTo(member.avatar(), car, 0, 0, 0);
                world.set(member.avatar(), Attachment.DRIVES, true);
            }
            stepper.runMillis(random.nextInt(5, 500));
            member.setOwned(car, false);
            member.setSeesOwnerFields(car, false);
            world.detach(member.avatar());
        }

        assertThat(framesWithOwnAmmo[0]).isGreaterThan(1000);
    }
}
