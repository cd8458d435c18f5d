package dev.sidestep.netcode;

import static dev.sidestep.netcode.Stepper.roundTrip;
import static org.assertj.core.api.Assertions.assertThat;

import com.artemis.Aspect;
import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.Game;
import dev.sidestep.ecs.Phase;
import dev.sidestep.ecs.Rows;
import dev.sidestep.ecs.SimSystem;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.ecs.internal.Internals;
import dev.sidestep.netcode.Pucks.Pilot;
import dev.sidestep.netcode.Pucks.Puck;
import dev.sidestep.netcode.testing.Diagnostics;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.statistics.Statistics;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A server that has passed authentication and then sends anything at all. */
class BadServerTest {
    /** The link's header and the frame number. Damage there mostly makes the client ignore all that follows. */
    private static final int HEADER_BYTES = 8;

    /** Checks that what the game is told always matches what it can draw. */
    private static final class Census implements ClientListener {
        final Set<Long> entities = new HashSet<>();
        String closeReason = "";

        @Override
        public void onJoin(Client client) {
            entities.clear();
        }

        @Override
        public void onAppear(Client client, long entity, boolean spawned) {
            assertThat(entities.add(entity)).isTrue();
        }

        @Override
        public void onDisappear(Client client, long entity, boolean despawned) {
            assertThat(entities.remove(entity)).isTrue();
        }

        @Override
        public void beforeTick(Client client) {
            client.controls().set(Pilot.FIRE, client.simulation().tick() % 16 == 0);
            client.controls().set(Pilot.HOP, true);
        }

        @Override
        public void onCorrection(Client client, Correction correction) {
            assertThat(correction.toString()).contains("but the server had");
        }

        @Override
        public void onDisconnect(Client client, Disconnect why) {
            closeReason = why.reason() + ": " + why.detail();
        }

        void check(Client client) {
            for (long entity : entities) {
                assertThat(client.simulation().exists(entity)).isTrue();
                if (client.simulation().has(entity, Puck.class)) {
                    assertThat(client.view().getDouble(entity, Puck.X)
                                    + Diagnostics.newestReceived(client, entity, Puck.Y))
                            .isFinite();
                }
            }
            if (client.hasSimulation() && client.isInCell()) {
                assertThat(client.simulation().entityCount())
                        .isEqualTo(entities.size())
                        .isLessThan(500);
            }
        }
    }

    private static byte[] mutate(byte[] payload, SplittableRandom random) {
        int first = random.nextInt(20) == 0 ? 0 : Math.min(HEADER_BYTES, payload.length - 1);
        int at = random.nextInt(first, payload.length);
        switch (random.nextInt(8)) {
            case 0 -> {
                return Arrays.copyOf(payload, at + random.nextInt(1, 20));
            }
            case 1 -> payload[at] = (byte) random.nextInt();
            case 2 -> Arrays.fill(payload, at, Math.min(at + 4, payload.length), (byte) -random.nextInt(2));
            default -> payload[at] ^= (byte) (1 << random.nextInt(Byte.SIZE));
        }
        return payload;
    }

    /** Keeps entities of every role coming, going, changing and emitting events. */
    private static void churn(Stepper stepper, List<Long> npcs, SplittableRandom random) {
        Simulation world = stepper.world();
        if (npcs.size() < 6) {
            npcs.add(world.spawn(Puck.class, Pilot.class));
        }
        Long npc = npcs.get(random.nextInt(npcs.size()));
        switch (random.nextInt(8)) {
            case 0 -> world.despawn(npcs.remove(0));
            case 1 -> world.markTeleported(npc);
            case 2 -> stepper.cell.members().forEach(member -> member.setAvatar(npc));
            case 3, 4 ->
                stepper.cell.setRemoteMode(npc, List.of(RemoteMode.values()).get(random.nextInt(3)));
            default -> {
                world.set(npc, Pilot.PUSH_X, random.nextInt(-1, 2));
                world.set(npc, Pilot.FIRE, random.nextInt(2));
                world.set(npc, Pilot.HOP, random.nextInt(2));
            }
        }
    }

    @Property(seed = "4", tries = 50, shrinking = ShrinkingMode.OFF)
    void mutatedSnapshotsNeverThrowAndLeaveAPictureThatCanBeDrawn(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Stepper stepper = new Stepper(seed);
        Census census = new Census();
        Meddler forger = new Meddler(stepper, client -> client.listener(census));
        stepper.audit.watch(forger.player.client);
        List<byte[]> earlier = new ArrayList<>();
        int oneIn = random.nextInt(2, 12);
        forger.downward = payload -> {
            earlier.add(payload.clone());
            if (!forger.player.client.isInCell() || random.nextInt(oneIn) != 0) {
                return payload;
            }
            return random.nextInt(10) == 0 ? earlier.get(random.nextInt(earlier.size())) : mutate(payload, random);
        };
        List<Long> npcs = new ArrayList<>();
        for (int frame = 0; frame < 500; frame++) {
            if (frame % 3 == 0) {
                churn(stepper, npcs, random);
                census.check(forger.player.client);
            }
            stepper.runMillis(8);
        }

        Statistics.label("false state was accepted")
                .collect(stepper.audit.mismatches() > 0)
                .coverage(coverage -> coverage.check(true).percentage(percent -> percent > 50));
    }

    @Property(seed = "4", tries = 80, shrinking = ShrinkingMode.OFF)
    void aMutatedInvitationIsPlayedRefusedOrIgnored(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Census census = new Census();
        Stepper stepper = new Stepper(seed);
        Meddler forger = new Meddler(stepper, client -> client.listener(census));
        // The numbers come before the declarations, where any damage ends the same way.
        forger.downward = payload -> {
            if (!forger.player.client.hasSimulation()) {
                byte[] start = mutate(Arrays.copyOf(payload, Math.min(payload.length, 40)), random);
                System.arraycopy(start, 0, payload, 0, Math.min(start.length, payload.length));
            }
            return payload;
        };
        for (int frame = 0; frame < 100; frame++) {
            stepper.runMillis(8);
            census.check(forger.player.client);
        }

        Statistics.label("outcome")
                .collect(
                        census.closeReason.isEmpty()
                                ? forger.player.client.hasSimulation() ? "played" : "ignored"
                                : "refused")
                .coverage(coverage -> {
                    coverage.check("played").count(count -> count > 5);
                    coverage.check("refused").count(count -> count > 5);
                });
    }

    @Test
    void aFloodOfEventsThatIsNeverCompleteIsNotAllRemembered() {
        Stepper stepper = new Stepper(1);
        Player player = stepper.join(roundTrip(0));

        int mostRemembered = 0;
        for (int tick = 0; tick < 200; tick++) {
            for (int i = 0; i < 200; i++) {
                stepper.world().emit(Pucks.BURST, player.avatar());
            }
            stepper.runMillis(17);
            mostRemembered = Math.max(
                    mostRemembered,
                    Internals.of(player.client.simulation()).ledger().size());
        }

        assertThat(player.told).hasSizeGreaterThan(20_000);
        assertThat(mostRemembered).isLessThanOrEqualTo(4096);
    }

    /** Relies on something that an honest server would see to. */
    static final class TrustingSystem extends SimSystem {
        TrustingSystem() {
            super(Aspect.all(Puck.class));
        }

        @Override
        protected void process(Rows rows) {
            for (int i = 0; i < rows.size(); i++) {
                if (get(Puck.Y, rows.get(i)) < 0) {
                    throw new IllegalStateException("off the rink");
                }
            }
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"SIMULATE", "PREDICT"})
    void stateThatMakesASystemThrowEndsTheConnectionAndNotTheGame(RemoteMode mode) {
        Stepper stepper = new Stepper(1);
        Game trusting =
                Pucks.builder().system(Phase.REACTION, TrustingSystem::new).build();
        Census census = new Census();
        Player player =
                stepper.join(roundTrip(100), client -> client.game(trusting).listener(census));
        long stray = stepper.spawnPuck(0, 50);
        stepper.world().set(stray, Puck.VY, -Fixed.ONE);
        stepper.cell.setRemoteMode(stray, mode);
        stepper.runMillis(2000);

        assertThat(census.closeReason).contains("CLIENT_FAILED", "TrustingSystem failed at tick", "off the rink");
        census.check(player.client);
    }
}
