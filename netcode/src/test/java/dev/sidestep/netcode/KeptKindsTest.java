package dev.sidestep.netcode;

import static org.assertj.core.api.Assertions.assertThat;

import com.artemis.Aspect;
import dev.sidestep.ecs.Attachment;
import dev.sidestep.ecs.Dice;
import dev.sidestep.ecs.Field;
import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.FloatField;
import dev.sidestep.ecs.Game;
import dev.sidestep.ecs.LongField;
import dev.sidestep.ecs.Phase;
import dev.sidestep.ecs.RotationField;
import dev.sidestep.ecs.Rows;
import dev.sidestep.ecs.SimComponent;
import dev.sidestep.ecs.SimSystem;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.ecs.Team;
import dev.sidestep.ecs.ValueField;
import dev.sidestep.netcode.recording.Playback;
import dev.sidestep.netcode.recording.Recording;
import dev.sidestep.netcode.recording.Save;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Test;

/** Opens a kept save and a kept recording of format 1 that hold every kind of field, a team, an attachment and a match. */
class KeptKindsTest {
    /** The files were written from this many ticks of {@link #populate}'s world. */
    private static final int TICKS = 30;

    enum Tool {
        PICK,
        SPADE
    }

    public static final class Kit extends SimComponent {
        static final FloatField X = FloatField.of("x", -100, 100).precision(1.0 / 64);
        static final FloatField Y = FloatField.of("y", -100, 100);
        static final RotationField FACING = RotationField.of("facing");
        static final ValueField<String> NAME = ValueField.ofText("name", 4);
        static final List<ValueField<Tool>> BELT =
                ValueField.ofEnum("belt", Tool.class).array(2);
        static final Field PLAN = Field.integer("plan", 0, 99).sentToTeam();
        static final LongField LUCK = LongField.of("luck").sentToSimulators();
    }

    public static final class Score extends SimComponent {
        static final Field GOALS = Field.integer("goals", 0, 99);
    }

    static final class DriftSystem extends SimSystem {
        private final Dice dice = Dice.predicted(this, Kit.LUCK);

        DriftSystem() {
            super(Aspect.all(Kit.class, Team.class));
        }

        @Override
        protected void process(Rows rows) {
            for (int i = 0; i < rows.size(); i++) {
                set(Kit.X, rows.get(i), get(Kit.X, rows.get(i)) + dice.fraction(rows.get(i)));
            }
        }
    }

    private static final Game GAME = Game.builder()
            .components(Kit.class, Team.class, Attachment.class)
            .matchWide(Score.class)
            .placedBy(Kit.X, Kit.Y)
            .system(Phase.MOTION, DriftSystem::new)
            .build();

    private final Simulation expected = Simulation.create(GAME);

    KeptKindsTest() {
        populate(expected);
        for (int tick = 0; tick < TICKS; tick++) {
            expected.step();
        }
    }

    private static void populate(Simulation world) {
        long miner = world.spawn(Kit.class, Team.class);
        world.set(miner, Team.NUMBER, 2);
        world.set(miner, Kit.Y, -0.1f);
        world.set(miner, Kit.FACING, 1, 2, -3, 4);
        world.set(miner, Kit.NAME, "Aß箱📦");
        world.set(miner, Kit.BELT.get(1), Tool.SPADE);
        world.set(miner, Kit.PLAN, 42);
        world.attachTo(world.spawn(Kit.class), miner, Fixed.of(3), 0, 0);
        world.set(Simulation.MATCH, Score.GOALS, 7);
    }

    private static Path kept(String name) throws URISyntaxException {
        return Path.of(
                Objects.requireNonNull(KeptKindsTest.class.getResource(name)).toURI());
    }

    @Test
    void theSaveRestores() throws URISyntaxException {
        Simulation restored = Simulation.create(GAME);

        Save.read(kept("kinds-format-1.save")).restore(restored);

        assertThat(restored.hash()).isEqualTo(expected.hash());
    }

    @Test
    void theRecordingPlaysAndVerifies() throws URISyntaxException {
        try (Recording recording = Recording.open(kept("kinds-format-1.sidestep"))) {
            Playback playback = Playback.builder(recording, GAME).build();
            playback.seek(recording.lastTick());

            assertThat(playback.simulation().hash()).isEqualTo(expected.hash());
            assertThat(recording.verify(GAME)).isEmpty();
        }
    }
}
