package dev.sidestep.netcode;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.Game;
import dev.sidestep.ecs.LongField;
import dev.sidestep.ecs.SimComponent;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.netcode.Pucks.Pilot;
import dev.sidestep.netcode.Pucks.Puck;
import dev.sidestep.netcode.recording.Recorder;
import dev.sidestep.netcode.recording.Recording;
import dev.sidestep.netcode.recording.Save;
import dev.sidestep.netcode.security.ConnectToken;
import dev.sidestep.netcode.security.ServerKey;
import dev.sidestep.netcode.status.Counter;
import dev.sidestep.netcode.transport.LinkConditions;
import dev.sidestep.netcode.transport.OneWay;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RestoreTest {
    private static final Game GAME = Pucks.builder().components(Seat.class).build();
    private static final LinkConditions LINK = Stepper.roundTrip(100);
    private static final ServerKey KEY = ServerKey.generate();

    @TempDir
    Path folder;

    public static final class Seat extends SimComponent {
        static final LongField CLIENT = LongField.of("client").sentToNobody();
    }

    /** Gives a member the entity that bears its id, or else a new one. */
    private static final class Seats implements CellHandler {
        final List<String> heard = new ArrayList<>();
        Consumer<Cell> onceAfterTick = cell -> {};

        @Override
        public void onJoin(Cell cell, Connection member) {
            heard.add("join");
            Simulation world = cell.simulation();
            world.forEach(Seat.class, entity -> {
                if (world.get(entity, Seat.CLIENT) == member.clientId()) {
                    member.setAvatar(entity);
                }
            });
            if (member.avatar() == Simulation.NO_ENTITY) {
                member.setAvatar(world.spawn(Puck.class, Pilot.class, Seat.class));
                world.set(member.avatar(), Seat.CLIENT, member.clientId());
            }
        }

        @Override
        public void onLeave(Cell cell, Connection member) {
            heard.add("leave");
        }

        @Override
        public void onRestore(Cell cell) {
            heard.add("restore at " + cell.simulation().tick());
        }

        @Override
        public void afterTick(Cell cell) {
            Consumer<Cell> action = onceAfterTick;
            onceAfterTick = unused -> {};
            action.accept(cell);
        }
    }

    private static Stepper serving(Seats seats) {
        return new Stepper(
                1, GAME, server -> server.key(KEY), cell -> cell.handler(seats).setup(new byte[] {4, 2}));
    }

    private static Player join(Stepper stepper, long clientId) {
        Instant never = Instant.ofEpochMilli(Long.MAX_VALUE);
        return stepper.join(LINK, client -> client.token(ConnectToken.mint(KEY, clientId, never, new byte[0])));
    }

    @Test
    void aMatchOutlivesItsServerAndPlayersReturnToTheirEntities() {
        Path file = folder.resolve("rink.save");
        Stepper first = serving(new Seats());
        Player ann = join(first, 11);
        Player bob = join(first, 22).roam(1);
        ann.client.controls().set(Pilot.PUSH_X, 1);
        first.runMillis(5000);
        long annsPuck = ann.avatar();
        long bobsPuck = bob.avatar();
        int annsX = first.world().get(annsPuck, Puck.X);
        int bobsAmmo = first.world().get(bobsPuck, Pilot.AMMO);
        long tick = first.world().tick();
        Save.of(first.cell).write(file);
        first.server.close();

        Save save = Save.read(file);
        Stepper second = serving(new Seats());
        save.restore(second.cell);

        assertThat(save.cellName()).isEqualTo("rink");
        assertThat(save.setup()).containsExactly(4, 2);
        assertThat(second.world().tick()).isEqualTo(tick);
        assertThat(second.world().get(annsPuck, Puck.X)).isEqualTo(annsX);
        assertThat(join(second, 33).avatar()).isNotIn(annsPuck, bobsPuck);
        Player bobAgain = join(second, 22);
        assertThat(bobAgain.avatar()).isEqualTo(bobsPuck);
        assertThat(bobAgain.client.simulation().get(bobsPuck, Pilot.AMMO))
                .isEqualTo(bobsAmmo)
                .isLessThan(1_000_000);
        second.runMillis(2000);
        assertThat(second.world().get(annsPuck, Puck.X) - annsX)
                .as("her key is let go while she is gone")
                .isLessThan(Fixed.of(30));
        assertThat(join(second, 11).avatar()).isEqualTo(annsPuck);
        assertThat(second.audit.mismatches()).isZero();
    }

    @Test
    void anAuditPassesOverWhatWasStillOnItsWayAtARestore() {
        Stepper stepper = serving(new Seats());
        Save start = Save.of(stepper.cell);
        Player ann = join(stepper, 11).roam(1);
        stepper.runMillis(6000);
        OneWay.incoming(ann.link).hold();
        stepper.runMillis(5000);

        start.restore(stepper.cell);
        stepper.runMillis(10);
        OneWay.incoming(ann.link).release();
        stepper.runMillis(200);
        long checked = stepper.audit.checkedStates();
        stepper.runMillis(2000);

        assertThat(stepper.audit.mismatches()).isZero();
        assertThat(stepper.audit.checkedStates()).isGreaterThan(checked);
    }

    @Test
    void clientsFollowARoundThatRestartsAndKeepNothingOfTheLast() {
        Seats seats = new Seats();
        Stepper stepper = serving(seats);
        long moved = stepper.spawnPuck(10, 0);
        long broken = stepper.spawnPuck(20, 0);
        Player ann = join(stepper, 11);
        Save start = Save.of(stepper.cell);
        long annsPuck = ann.avatar();
        Player bob = join(stepper, 22);
        for (int round = 1; round <= 3; round++) {
            stepper.world().set(moved, Puck.X, Fixed.of(99));
            stepper.world().despawn(broken);
            stepper.spawnPuck(30, 0);
            stepper.spawnPuck(40, 0);
            ann.roam(round);
            bob.roam(-round);
            stepper.runMillis(3000);
            stepper.cell.asSeenBy(stepper.connectionOf(ann));
            ann.eachTick = controls -> {};
            bob.eachTick = controls -> {};
            seats.heard.clear();
            ann.corrections.clear();

            seats.onceAfterTick = start::restore;
            stepper.runMillis(1500);

            assertThat(seats.heard).containsExactly("leave", "leave", "restore at " + start.tick(), "join", "join");
            assertThat(stepper.world().tick() - start.tick()).isBetween(85L, 90L);
            assertThat(ann.avatar()).isEqualTo(annsPuck);
            assertThat(ann.corrections).isEmpty();
            for (Player player : stepper.players) {
                assertThat(player.client.simulation().entityCount()).isEqualTo(4);
                assertThat(player.client.view().getDouble(moved, Puck.X)).isEqualTo(10);
                assertThat(player.client.view().getDouble(broken, Puck.X)).isEqualTo(20);
                assertThat(player.client.view().getDouble(annsPuck, Puck.X)).isZero();
            }
            assertThat(stepper.cell.asSeenBy(stepper.connectionOf(ann)).get(moved, Puck.X))
                    .isEqualTo(Fixed.of(10));
        }
        assertThat(stepper.audit.checkedStates()).isPositive();
        assertThat(stepper.audit.mismatches()).isZero();
        assertThat(stepper.server.count(Counter.REJECTED_PACKETS)).isZero();
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void restoresPausesAndOutagesInAnyOrderLeaveEveryClientInStep(long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        LinkConditions lossy =
                LINK.withLossPercent(10).withJitter(Duration.ofMillis(30)).withDuplicatePercent(5);
        Stepper stepper = new Stepper(
                seed,
                GAME,
                server -> server.timeout(Duration.ofSeconds(2)).gracePeriod(Duration.ofMinutes(10)),
                cell -> cell.handler(new Seats()));
        List<Save> saves = new ArrayList<>(List.of(Save.of(stepper.cell)));
        for (int i = 0; i < 3; i++) {
            stepper.join(lossy).roam(random.nextLong());
        }
        for (int i = 0; i < 150; i++) {
            Player player = stepper.players.get(random.nextInt(3));
            switch (random.nextInt(8)) {
                case 0 -> saves.add(Save.of(stepper.cell));
                case 1 -> saves.get(random.nextInt(saves.size())).restore(stepper.cell);
                case 2, 3 -> stepper.cell.setPaused(random.nextBoolean());
                case 4 -> player.link.set(lossy.withLossPercent(100));
                case 5 -> stepper.spawnPuck(random.nextInt(100), 0);
                default -> mend(stepper, player, lossy);
            }
            stepper.runMillis(random.nextInt(random.nextBoolean() ? 50 : 1500));
        }
        stepper.cell.setPaused(false);
        for (int round = 0; round < 2; round++) {
            List.copyOf(stepper.players).forEach(player -> mend(stepper, player, LINK));
            stepper.runMillis(3000);
        }
        for (Player player : stepper.players) {
            player.eachTick =
                    controls -> List.of(Pilot.PUSH_X, Pilot.PUSH_Y, Pilot.FIRE).forEach(key -> controls.set(key, 0));
        }
        stepper.runMillis(6000);

        assertThat(stepper.cell.members()).hasSize(3);
        for (Player player : stepper.players) {
            assertThat(player.avatar()).isEqualTo(stepper.connectionOf(player).avatar());
            assertThat(player.client.simulation().entityCount())
                    .isEqualTo(stepper.world().entityCount());
            stepper.world()
                    .forEach(
                            Puck.class,
                            puck -> assertThat(player.client.view().getDouble(puck, Puck.X))
                                    .isCloseTo(stepper.world().get(puck, Puck.X) / (double) Fixed.ONE, within(0.125)));
        }
        assertThat(stepper.server.count(Counter.REJECTED_PACKETS)).isZero();
    }

    private static void mend(Stepper stepper, Player player, LinkConditions link) {
        player.link.set(link);
        if (!player.client.isOpen()) {
            stepper.players.remove(player);
            Player fresh = stepper.connect(link, client -> client.reconnect(player.client.reconnectTicket()));
            stepper.runUntil(fresh.roam(stepper.nowNs).client::isInCell);
        }
    }

    @Test
    void aRecordingEndsAtARestoreAndSaysWhy() {
        Stepper stepper = serving(new Seats());
        Path file = folder.resolve("rink.sidestep");
        Save start = Save.of(stepper.cell);
        Recorder recorder = Recorder.builder(file).waitForDisk(true).start(stepper.cell);
        stepper.runMillis(500);
        long lastTick = stepper.world().tick();
        start.restore(stepper.cell);
        stepper.runMillis(500);

        assertThatThrownBy(recorder::close).hasMessageContaining("the cell was restored from a save");
        try (Recording recording = Recording.open(file)) {
            assertThat(recording.lastTick()).isEqualTo(lastTick);
        }
    }

    @Test
    void onlyAnOpenCellIsRestoredAndOnlyAsAWhole() {
        Stepper stepper = serving(new Seats());
        Save save = Save.of(stepper.cell);

        assertThatThrownBy(() -> save.restore(stepper.world())).hasMessageContaining("its cell steps it");
        assertThatThrownBy(() -> save.restore(stepper.server.newCell("lobby").open()))
                .hasMessageContaining("has no simulation");
        stepper.cell.close();
        assertThatThrownBy(() -> save.restore(stepper.cell)).hasMessage("cell \"rink\" is closed");
    }
}
