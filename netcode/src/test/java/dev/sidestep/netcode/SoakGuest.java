package dev.sidestep.netcode;

import static dev.sidestep.netcode.Stepper.roundTrip;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sidestep.ecs.Field;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.ecs.SimulationReader;
import dev.sidestep.ecs.Team;
import dev.sidestep.ecs.internal.Internals;
import dev.sidestep.netcode.Pucks.Pilot;
import dev.sidestep.netcode.Pucks.Puck;
import dev.sidestep.netcode.SoakGame.Beat;
import dev.sidestep.netcode.SoakGame.Kit;
import dev.sidestep.netcode.SoakGame.Note;
import dev.sidestep.netcode.SoakGame.Score;
import dev.sidestep.netcode.Yard.Hands;
import dev.sidestep.netcode.internal.client.ClientHooks;
import dev.sidestep.netcode.internal.client.decode.SampleObserver;
import dev.sidestep.netcode.status.Counter;
import dev.sidestep.netcode.testing.SyncAudit;
import dev.sidestep.netcode.transport.LinkConditions;
import dev.sidestep.netcode.transport.OneWay;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** One client of a {@link Soak}, and what must hold for it. */
final class SoakGuest {
    private static final List<Field> KEYS =
            List.of(Pilot.PUSH_X, Pilot.PUSH_Y, Pilot.HOP, Pilot.FIRE, Hands.ZAP, Hands.USE);

    final Player player;

    private final int localPlayers;

    /** The entities that exist, going by the notifications alone. */
    private final Set<Long> known = new HashSet<>();

    /** The ticks of which the client has been sent any state in this visit. */
    private final TreeSet<Long> toldTicks = new TreeSet<>();

    private int visit;
    private int notesSent;
    private int notesBack;
    private int lastBeat;

    SoakGuest(Player player, int localPlayers) {
        this.localPlayers = localPlayers;
        this.player = player;
    }

    void sendNote(int paddingLength) {
        player.client.send(new Note(player.client.cellName().orElse(""), notesSent++, "x".repeat(paddingLength)));
    }

    void mend(LinkConditions conditions) {
        player.link.set(conditions);
        OneWay.incoming(player.link).release();
        OneWay.outgoing(player.link).release();
    }

    /** Roams, zaps and uses things at random. Any other local players press keys blindly. */
    SoakGuest play(long seed) {
        SplittableRandom random = new SplittableRandom(seed + 1);
        player.eachTick = player.roam(seed).eachTick.andThen(controls -> {
            controls.set(Hands.ZAP, random.nextInt(200) == 0);
            controls.set(Hands.USE, random.nextInt(8) == 0);
            int other = random.nextInt(4 * localPlayers);
            if (other > 0 && other < localPlayers) {
                Field key = KEYS.get(random.nextInt(KEYS.size()));
                player.client.controls(other).set(key, random.nextInt(key.min(), key.max() + 1));
            }
        });
        return this;
    }

    void rest() {
        mend(roundTrip(60));
        player.eachTick = controls -> IntStream.range(0, localPlayers)
                .forEach(
                        each -> KEYS.forEach(key -> player.client.controls(each).set(key, 0)));
    }

    /** Takes in what the client was told in the last step. */
    void follow(Map<String, SyncAudit> audits) {
        boolean hasMoved = player.visits != visit;
        if (hasMoved) {
            visit = player.visits;
            known.clear();
            notesSent = 0;
            notesBack = 0;
            lastBeat = 0;
            if (player.client.hasSimulation()) {
                audits.get(player.client.cellName().orElse("")).watch(player.client);
                noteToldTicks(Internals.of(player.client));
            }
        } else {
            player.messages.forEach(this::checkMessage);
        }
        for (Player.Told told : player.told) {
            switch (told.what()) {
                case "spawn", "enter" ->
                    assertThat(known.add(told.entity())).as("%s is news", told).isTrue();
                case "despawn", "leave" ->
                    assertThat(known.remove(told.entity()))
                            .as("%s is news", told)
                            .isTrue();
                default -> {}
            }
        }
        player.messages.clear();
        player.told.clear();
        player.corrections.clear();
    }

    private void noteToldTicks(ClientHooks hooks) {
        SampleObserver audit = hooks.sampleObserver;
        toldTicks.clear();
        hooks.sampleObserver = (entity, tick, layout, values, offset) -> {
            toldTicks.add(tick);
            audit.decoded(entity, tick, layout, values, offset);
        };
    }

    /** After so long, an in-step message goes on without the entities for which no snapshot has had room. */
    private boolean hasHadASecondOfSnapshotsSince(long tick) {
        Long first = toldTicks.ceiling(tick);
        return first != null && toldTicks.last() - first >= SoakGame.GAME.tickRateHz();
    }

    private void checkMessage(Record message) {
        if (message instanceof Note note) {
            assertThat(note.cell()).isEqualTo(player.client.cellName().orElse(""));
            assertThat(note.number()).as("the next note").isEqualTo(notesBack++);
        } else if (message instanceof Beat beat) {
            if (lastBeat != 0) {
                assertThat(beat.count()).as("the next beat").isEqualTo(lastBeat + 1);
            }
            lastBeat = beat.count();
            if (!hasHadASecondOfSnapshotsSince(beat.tick())) {
                assertThat(player.client.view().getDouble(Simulation.MATCH, Score.BEATS))
                        .as("the beats that are shown when one is told")
                        .isGreaterThanOrEqualTo(beat.count());
            }
        }
    }

    void check() {
        Client client = player.client;
        assertThat(player.disconnectedFor).as(player.disconnectDetail).isNull();
        assertThat(client.count(Counter.REJECTED_PACKETS))
                .as("rejected by the client")
                .isZero();
        if (client.hasSimulation()) {
            SimulationReader copy = client.simulation();
            assertThat(pucksOf(copy)).as("the entities that were announced").isEqualTo(known);
            copy.forEach(Kit.class, entity -> checkKeepsSecrets(copy, entity));
        }
    }

    private static void checkKeepsSecrets(SimulationReader copy, long entity) {
        assertThat(copy.get(entity, Kit.FATE)).as("the seed of secret dice").isZero();
        if (copy.has(entity, Pilot.class)) {
            assertThat(copy.get(entity, Pilot.SECRET)).isZero();
        } else if (copy.has(entity, Team.class) && copy.get(entity, Team.NUMBER) == SoakGame.RIVAL_TEAM) {
            assertThat(copy.get(entity, Kit.PLAN)).as("a rival's plan").isZero();
            assertThat(copy.is(entity, Team.SECRET))
                    .as("a secret rival is seen")
                    .isFalse();
        }
    }

    void checkAgreesWith(Connection connection) {
        assertThat(player.client.cellName().orElse(""))
                .isEqualTo(connection.cell().orElseThrow().name());
        assertThat(notesBack).as("notes that came back").isEqualTo(notesSent);
        assertThat(player.avatar()).isEqualTo(connection.avatar());
        if (player.client.hasSimulation()) {
            int beats = connection.cell().orElseThrow().simulation().get(Simulation.MATCH, Score.BEATS);
            assertThat(lastBeat).as("the last beat that was told").isBetween(beats - 1, beats);
            assertThat(player.client.isPaused()).isFalse();
            new SoakAgreement(player.client, connection).check();
        }
    }

    private static Set<Long> pucksOf(SimulationReader simulation) {
        Set<Long> pucks = new HashSet<>();
        simulation.forEach(Puck.class, pucks::add);
        return pucks;
    }
}
