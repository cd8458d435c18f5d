package dev.sidestep.netcode;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidestep.ecs.Simulation;
import dev.sidestep.ecs.Team;
import dev.sidestep.netcode.Pucks.Pilot;
import dev.sidestep.netcode.Pucks.Puck;
import dev.sidestep.netcode.SoakGame.Beat;
import dev.sidestep.netcode.SoakGame.Kit;
import dev.sidestep.netcode.SoakGame.Score;
import dev.sidestep.netcode.Yard.Hands;
import dev.sidestep.netcode.recording.Playback;
import dev.sidestep.netcode.recording.Recorder;
import dev.sidestep.netcode.recording.Recording;
import dev.sidestep.netcode.recording.Save;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;

/** The handler of one match of a {@link Soak}. It is recorded all the time, and now and then paused, saved or restored. */
final class SoakMatch implements CellHandler {
    private static final int TICKS_PER_BEAT = 50;

    private record Checkpoint(Save save, long hash) {}

    Cell cell;

    private final SplittableRandom random;
    private final Path file;
    private final Map<Long, Long> recordedHashes = new HashMap<>();
    private Recorder recorder;
    private Checkpoint checkpoint;
    private boolean isRestoring;

    SoakMatch(SplittableRandom random, Path file) {
        this.random = random;
        this.file = file;
    }

    @Override
    public void onOpen(Cell opened) {
        cell = opened;
        save();
        startRecording();
    }

    @Override
    public void onJoin(Cell unused, Connection member) {
        Simulation world = cell.simulation();
        for (int player = 0; player < member.localPlayers(); player++) {
            long avatar = world.spawn(Puck.class, Pilot.class, Hands.class, Kit.class, Team.class);
            world.set(avatar, Pilot.SECRET, 1);
            world.set(avatar, Team.NUMBER, random.nextInt(SoakGame.RIVAL_TEAM));
            world.set(avatar, Kit.PLAN, random.nextInt(1, 1000));
            member.setAvatar(player, avatar);
        }
    }

    @Override
    public void onMessage(Cell unused, Connection member, Record note) {
        Soak.LOBBY.onMessage(cell, member, note);
    }

    @Override
    public void afterTick(Cell unused) {
        Simulation world = cell.simulation();
        assertThat(cell.isPaused()).as("a tick in a pause").isFalse();
        if (world.tick() % TICKS_PER_BEAT == 0) {
            int count = world.get(Simulation.MATCH, Score.BEATS) + 1;
            world.set(Simulation.MATCH, Score.BEATS, count);
            cell.broadcast(new Beat(count, world.tick()));
            recordedHashes.put(world.tick(), world.hash());
        }
    }

    @Override
    public void onRestore(Cell unused) {
        Simulation world = cell.simulation();
        assertThat(world.tick()).isEqualTo(checkpoint.save().tick());
        assertThat(hashWithoutSecretDice(world)).as("the restored state").isEqualTo(checkpoint.hash());
        pilots().forEach(world::despawn);
        isRestoring = false;
        startRecording();
    }

    void disturb() {
        if (isRestoring) {
            return;
        }
        if (random.nextInt(cell.isPaused() ? 60 : 1200) == 0) {
            cell.setPaused(!cell.isPaused());
        } else if (random.nextInt(400) == 0) {
            save();
        } else if (random.nextInt(2000) == 0) {
            checkRecording();
            isRestoring = true;
            checkpoint.save().restore(cell);
        }
    }

    /** No avatar outlives its member, and no member lacks one. */
    void check() {
        Set<Long> avatars = new HashSet<>();
        for (Connection member : cell.members()) {
            for (int player = 0; player < member.localPlayers(); player++) {
                avatars.add(member.avatar(player));
            }
        }
        assertThat(pilots()).isEqualTo(avatars);
    }

    private Set<Long> pilots() {
        Set<Long> pilots = new HashSet<>();
        cell.simulation().forEach(Pilot.class, pilots::add);
        return pilots;
    }

    private void save() {
        Save save = Save.fromBytes(Save.of(cell.simulation()).toBytes());
        checkpoint = new Checkpoint(save, hashWithoutSecretDice(cell.simulation()));
    }

    /** A restored cell seeds those anew. */
    private static long hashWithoutSecretDice(Simulation world) {
        Simulation copy = Simulation.create(SoakGame.GAME);
        copy.restore(world.save());
        copy.forEach(Kit.class, entity -> copy.set(entity, Kit.FATE, 0));
        return copy.hash();
    }

    void startRecording() {
        recordedHashes.clear();
        recorder = Recorder.builder(file).overwrite(true).waitForDisk(true).start(cell);
    }

    /** Ends the recording, which must verify and play back the states that the cell had. */
    void checkRecording() {
        recorder.close();
        if (recordedHashes.isEmpty()) {
            return;
        }
        try (Recording recording = Recording.open(file)) {
            assertThat(recording.verify(SoakGame.GAME)).isEmpty();
            Playback playback = Playback.builder(recording, SoakGame.GAME).build();
            recordedHashes.forEach((tick, hash) -> {
                playback.seek(tick);
                assertThat(playback.simulation().hash())
                        .as("played tick %s", tick)
                        .isEqualTo(hash);
            });
        }
    }
}
