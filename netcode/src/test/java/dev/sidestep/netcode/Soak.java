package dev.sidestep.netcode;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidestep.ecs.Simulation;
import dev.sidestep.netcode.internal.transport.Addresses;
import dev.sidestep.netcode.security.ReconnectTicket;
import dev.sidestep.netcode.status.Counter;
import dev.sidestep.netcode.testing.Diagnostics;
import dev.sidestep.netcode.testing.SyncAudit;
import dev.sidestep.netcode.transport.LinkConditions;
import dev.sidestep.netcode.transport.OneWay;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Consumer;

/** Two matches and a lobby, whose clients come, go and move between them through random faults. */
final class Soak {
    static final int RADIUS = 600;
    static final Duration PATIENCE = Duration.ofSeconds(40);
    static final Duration GRACE = Duration.ofSeconds(60);

    /** Sends each note back. */
    static final CellHandler LOBBY = new CellHandler() {
        @Override
        public void onMessage(Cell cell, Connection member, Record note) {
            assertThat(((SoakGame.Note) note).cell()).isEqualTo(cell.name());
            member.send(note);
        }
    };

    private static final int MAX_GUESTS = 6;
    private static final int MAX_ABSENTEES = 2;
    private static final int STEPS_PER_CHECK = 8;

    final Stepper stepper;

    private final SplittableRandom random;
    private final List<SoakMatch> matches = new ArrayList<>();
    private final List<SoakProps> props = new ArrayList<>();
    private final List<Cell> cells = new ArrayList<>();
    private final Map<String, SyncAudit> audits = new HashMap<>();
    private final List<SoakGuest> guests = new ArrayList<>();
    private final List<SoakAbsentee> absentees = new ArrayList<>();

    Soak(long seed, Path folder) {
        random = new SplittableRandom(seed);
        stepper = new Stepper(
                seed,
                SoakGame.GAME,
                server -> server.messages(SoakGame.MESSAGES).timeout(PATIENCE).gracePeriod(GRACE),
                cell -> asMatch(cell, folder.resolve("rink.sidestep")));
        Cell pond = asMatch(stepper.server.newCell("pond"), folder.resolve("pond.sidestep"))
                .open();
        cells.addAll(List.of(
                stepper.cell,
                pond,
                stepper.server.newCell("lobby").handler(LOBBY).open()));
        matches.forEach(match -> props.add(new SoakProps(match.cell, random)));
        audits.put("rink", stepper.audit);
        audits.put("pond", new SyncAudit(pond));
    }

    private Cell.Builder asMatch(Cell.Builder cell, Path recording) {
        SoakMatch match = new SoakMatch(random, recording);
        matches.add(match);
        return Diagnostics.startTick(cell, (1L << 32) - random.nextInt(2000))
                .game(SoakGame.GAME)
                .handler(match)
                .interestRadius(RADIUS)
                .predictionRadius(random.nextInt(2) * RADIUS / 3.0)
                .halfRateInput(random.nextInt(3) == 0)
                .snapshotRateHz(pick(List.of(20, 30, 60)));
    }

    void storm(int millis) {
        guests.forEach(guest -> guest.play(random.nextLong()));
        run(millis, () -> {
            props.forEach(SoakProps::disturb);
            matches.forEach(SoakMatch::disturb);
            if (guests.size() < MAX_GUESTS && random.nextInt(60) == 0) {
                admit(random.nextInt(4) == 0 ? random.nextInt(2, 5) : 1, client -> {});
            }
            if (!absentees.isEmpty() && random.nextInt(100) == 0) {
                readmit(pick(absentees));
            }
            if (!guests.isEmpty() && random.nextInt(4) == 0) {
                disturb(pick(guests));
            }
        });
    }

    /** Mends the links and stops all motion, after which every client and recording must agree with the server. */
    void calm(int millis) {
        guests.forEach(SoakGuest::rest);
        matches.forEach(match -> match.cell.setPaused(false));
        stepper.server.connections().forEach(connection -> connection.setBandwidth(Integer.MAX_VALUE));
        run(millis, () -> props.forEach(SoakProps::stop));
        guests.forEach(guest -> guest.checkAgreesWith(stepper.connectionOf(guest.player)));
        matches.forEach(SoakMatch::checkRecording);
        matches.forEach(SoakMatch::startRecording);
    }

    void end() {
        matches.forEach(SoakMatch::checkRecording);
    }

    private void run(int millis, Runnable disturbance) {
        for (long step = 0; step < millis * 1_000_000L / Stepper.STEP_NS; step++) {
            stepper.step();
            for (SoakGuest guest : guests) {
                guest.follow(audits);
            }
            if (step % STEPS_PER_CHECK == 0) {
                check();
                disturbance.run();
            }
        }
    }

    private void check() {
        assertThat(stepper.server.count(Counter.LARGEST_PACKET_BYTES)).isLessThanOrEqualTo(1200);
        audits.values()
                .forEach(
                        audit -> assertThat(audit.mismatches()).as("mismatches").isZero());
        for (Connection connection : stepper.server.connections()) {
            assertThat(connection.count(Counter.REJECTED_PACKETS))
                    .as("rejected by the server")
                    .isZero();
        }
        matches.forEach(SoakMatch::check);
        guests.forEach(SoakGuest::check);
        absentees.forEach(absentee -> absentee.check(stepper.nowNs));
        absentees.removeIf(absentee -> !absentee.connection().isOpen());
    }

    private void disturb(SoakGuest guest) {
        Player player = guest.player;
        if (!player.client.isInCell()) {
            return;
        }
        Connection connection = stepper.connectionOf(player);
        OneWay direction = random.nextBoolean() ? OneWay.incoming(player.link) : OneWay.outgoing(player.link);
        switch (random.nextInt(100)) {
            case 0 -> dismiss(guest).close();
            case 1 ->
                admit(
                        connection.localPlayers(),
                        client -> client.reconnect(dismiss(guest).reconnectTicket()));
            case 2, 3 -> connection.moveTo(pick(cells));
            case 4 -> Addresses.change(player.end);
            case 5, 6 -> direction.set(LinkConditions.PERFECT.withLossPercent(100));
            case 7, 8 -> direction.hold();
            case 9, 10 -> player.nextFrameNs = stepper.nowNs + random.nextLong(2_000_000_000L);
            case 11, 12 -> connection.setBandwidth(random.nextInt(2000, 10_000));
            case 13, 14 ->
                player.client.setRemoteMode(random.nextBoolean() ? RemoteMode.SIMULATE : RemoteMode.INTERPOLATE);
            case 15, 16, 17 -> {
                if (connection.avatar() != Simulation.NO_ENTITY) {
                    SoakProps.teleport(connection.cell().orElseThrow().simulation(), connection.avatar(), random);
                }
            }
            case 30 -> {
                if (connection.avatar() != Simulation.NO_ENTITY) {
                    connection.setPredictionRadius(random.nextInt(2) * random.nextInt(RADIUS));
                }
            }
            case 31 -> {
                if (connection.avatar() != Simulation.NO_ENTITY) {
                    connection.setTeam(random.nextInt(SoakGame.RIVAL_TEAM));
                }
            }
            case 32 -> {
                if (absentees.size() < MAX_ABSENTEES) {
                    ReconnectTicket ticket = dismiss(guest).reconnectTicket();
                    absentees.add(new SoakAbsentee(connection, ticket, stepper.nowNs, random.nextInt(3) > 0));
                }
            }
            case 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29 -> guest.mend(randomLink());
            default -> guest.sendNote(random.nextInt(20) == 0 ? 3000 : 0);
        }
    }

    private void readmit(SoakAbsentee absentee) {
        if (absentee.comesBack() && absentee.connection().isAway()) {
            absentees.remove(absentee);
            admit(absentee.connection().localPlayers(), client -> client.reconnect(absentee.ticket()));
        }
    }

    private void admit(int localPlayers, Consumer<Client.Builder> options) {
        Player player = stepper.connect(
                randomLink(),
                options.andThen(client -> client.messages(SoakGame.MESSAGES)
                        .localPlayers(localPlayers)
                        .timeout(PATIENCE)
                        .connectTimeout(PATIENCE)
                        .inputDelayTicks(random.nextInt(2) * random.nextInt(8))));
        player.frameNs = 1_000_000_000L / random.nextInt(20, 240);
        guests.add(new SoakGuest(player, localPlayers).play(random.nextLong()));
    }

    private Client dismiss(SoakGuest guest) {
        guests.remove(guest);
        stepper.players.remove(guest.player);
        return guest.player.client;
    }

    private LinkConditions randomLink() {
        LinkConditions path = random.nextInt(3) == 0
                ? LinkConditions.PERFECT.withBottleneck(random.nextInt(64, 1000), random.nextInt(2000, 256_000))
                : LinkConditions.PERFECT;
        return path.withRoundTrip(Duration.ofMillis(random.nextInt(500)))
                .withJitter(Duration.ofMillis(random.nextInt(100)))
                .withLossPercent(random.nextInt(30))
                .withDuplicatePercent(random.nextInt(15));
    }

    private <T> T pick(List<T> from) {
        return from.get(random.nextInt(from.size()));
    }
}
