package dev.sidestep.netcode;

import static dev.sidestep.netcode.Stepper.roundTrip;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sidestep.ecs.Attachment;
import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.ecs.Team;
import dev.sidestep.netcode.Mine.Miner;
import dev.sidestep.netcode.Mine.Place;
import dev.sidestep.netcode.Mine.Plan;
import dev.sidestep.netcode.Mine.Tally;
import dev.sidestep.netcode.Mine.Wall;
import dev.sidestep.netcode.recording.Recorder;
import dev.sidestep.netcode.recording.Recording;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every kind of field, teams, secrets, attachments and modes change at random over lossy links, and then all settles. */
class StirredMineTest {
    private static final List<String> TEXTS = List.of("", "a", "Юля", "😀😀😀😀😀😀😀😀", "\uD800x", "north");

    private final List<Long> things = new ArrayList<>();
    private SplittableRandom random;
    private Stepper stepper;
    private Simulation world;

    static LongStream seeds() {
        return LongStream.rangeClosed(1, Long.getLong("stir.seeds", 2));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void everyClientEndsWithWhatItMayKnowAndNothingElse(long seed, @TempDir Path folder) {
        random = new SplittableRandom(seed);
        stepper = Mine.open(
                seed,
                Mine.builder().components(Attachment.class).build(),
                cell -> cell.predictionRadius(seed % 2 == 0 ? 0 : 20));
        world = stepper.world();
        things.addAll(List.of(Simulation.MATCH, Mine.buildWall(world)));
        for (int i = 0; i < 3; i++) {
            things.add(world.spawn(Place.class, Miner.class, Plan.class, Team.class));
            things.add(stepper.join(roundTrip(50 + 60 * i).withLossPercent(8)).avatar());
        }
        Path file = folder.resolve("mine.rec");
        try (Recorder unused = Recorder.builder(file).waitForDisk(true).start(stepper.cell)) {
            for (int round = 0; round < 3; round++) {
                for (int step = 0; step < 100; step++) {
                    steer(pick(stepper.players), random.nextFloat(-1, 1), random.nextBoolean());
                    stir(pick(things), things.get(random.nextInt(2, things.size())));
                    stepper.runMillis(random.nextInt(40));
                }
                stepper.players.forEach(player -> steer(player, 0, false));
                stepper.runMillis(3000);
                stepper.players.forEach(player -> things.forEach(thing -> assertKnown(player, thing)));
            }
        }

        assertThat(stepper.audit.mismatches()).isZero();
        try (Recording recording = Recording.open(file)) {
            assertThat(recording.verify(stepper.game)).isEmpty();
        }
    }

    private static void steer(Player player, float stick, boolean digs) {
        player.client.controls().set(Miner.STICK, stick);
        player.client.controls().set(Miner.DIG, digs);
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private void stir(long any, long miner) {
        switch (random.nextInt(12)) {
            case 0 -> stepper.cell.setRemoteMode(any, pick(List.of(RemoteMode.values())));
            case 1, 2 -> world.set(miner, Team.NUMBER, random.nextInt(3));
            case 3 -> world.set(miner, Team.SECRET, random.nextInt(3) == 0);
            case 4 -> world.set(miner, Miner.NAME, pick(TEXTS));
            case 5 -> world.set(miner, Plan.WORD, pick(TEXTS));
            case 6 -> world.set(miner, Miner.FACING, 0, 0, random.nextFloat(-1, 1), random.nextFloat(-1, 1));
            case 7 -> world.set(things.get(1), pick(Wall.TILES), random.nextInt(256));
            case 8 -> world.set(Simulation.MATCH, Tally.ROUND, random.nextInt(100));
            case 9 -> world.attachTo(miner, things.get(random.nextInt(2, things.size())), Fixed.ONE, 0, 0);
            default -> world.detach(miner);
        }
    }

    private void assertKnown(Player player, long thing) {
        View view = player.client.view();
        assertThat(player.client.simulation().exists(thing))
                .as("whether %s is seen", Simulation.describe(thing))
                .isEqualTo(sees(player, thing));
        if (thing == Simulation.MATCH) {
            assertThat(view.getDouble(thing, Tally.ROUND)).isEqualTo(world.get(thing, Tally.ROUND));
        } else if (world.has(thing, Wall.class)) {
            assertThat(Wall.TILES).allMatch(tile -> view.getDouble(thing, tile) == world.get(thing, tile));
        } else if (sees(player, thing)) {
            boolean isTold = thing == player.avatar() || isAlly(player, thing);
            assertThat(view.get(thing, Plan.WORD)).isEqualTo(isTold ? world.get(thing, Plan.WORD) : "");
            assertThat(player.client.simulation().isSent(thing, Plan.WORD)).isEqualTo(isTold);
            assertThat(view.get(thing, Miner.NAME)).isEqualTo(world.get(thing, Miner.NAME));
            assertThat(view.get(thing, Miner.TOOL)).isEqualTo(world.get(thing, Miner.TOOL));
            assertThat(view.get(thing, Place.X)).isCloseTo(world.get(thing, Place.X), within(0.02f));
            assertThat(view.get(thing, Miner.FACING, new float[4]))
                    .containsExactly(world.get(thing, Miner.FACING, new float[4]), within(0.002f));
        }
    }

    private boolean sees(Player player, long thing) {
        for (long link = player.avatar(); link != Simulation.NO_ENTITY; link = world.parentOf(link)) {
            if (link == thing) {
                return true;
            }
        }
        boolean isKept = world.has(thing, Team.class) && world.is(thing, Team.SECRET) && !isAlly(player, thing);
        return !isKept && (world.parentOf(thing) == Simulation.NO_ENTITY || sees(player, world.parentOf(thing)));
    }

    private boolean isAlly(Player player, long thing) {
        int team = world.get(thing, Team.NUMBER);
        return team != 0 && team == world.get(player.avatar(), Team.NUMBER);
    }
}
