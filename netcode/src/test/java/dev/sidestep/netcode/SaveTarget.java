package dev.sidestep.netcode;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidestep.ecs.Simulation;
import dev.sidestep.netcode.Pucks.Puck;
import dev.sidestep.netcode.internal.stored.recording.PlainChunks;
import dev.sidestep.netcode.recording.RecordingException;
import dev.sidestep.netcode.recording.Save;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Restores a save, and spawns and saves again. An input that starts as a file does is one; any other is plain chunks. */
final class SaveTarget implements Fuzz.Target {
    private final Path file = Fuzz.temporaryFile();

    @Override
    public List<byte[]> seeds() throws IOException {
        List<byte[]> seeds = new ArrayList<>();
        RecordedRink rink = new RecordedRink();
        for (int i = 0; i < 3; i++) {
            rink.stepper.runMillis(400);
            Save.of(rink.stepper.cell).write(file);
            seeds.add(PlainChunks.of(file));
        }
        seeds.add(Files.readAllBytes(file));
        return seeds;
    }

    @Override
    public boolean accepts(byte[] input) throws IOException {
        Save save;
        try {
            save = Save.fromBytes(input.length > 0 && input[0] == 'S' ? input : PlainChunks.toSave(input));
        } catch (RecordingException refusal) {
            assertThat(refusal.getMessage()).matches("cannot read the save: \\P{Cntrl}+");
            return false;
        }
        Simulation world = Simulation.create(FuzzedServer.GAME);
        try {
            save.restore(world);
        } catch (IllegalArgumentException refusal) {
            assertThat(refusal).hasMessageContaining("another game");
            return false;
        }
        int count = world.entityCount();
        world.spawn(Puck.class);
        assertThat(world.entityCount()).isEqualTo(count + 1);
        long hash = world.hash();
        Save.of(world).restore(world);
        assertThat(world.hash()).isEqualTo(hash);
        return true;
    }
}
