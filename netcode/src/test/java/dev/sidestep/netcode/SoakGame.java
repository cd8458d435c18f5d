package dev.sidestep.netcode;

import com.artemis.Aspect;
import dev.sidestep.ecs.Dice;
import dev.sidestep.ecs.Field;
import dev.sidestep.ecs.FloatField;
import dev.sidestep.ecs.Game;
import dev.sidestep.ecs.LongField;
import dev.sidestep.ecs.Phase;
import dev.sidestep.ecs.RotationField;
import dev.sidestep.ecs.Rows;
import dev.sidestep.ecs.SimComponent;
import dev.sidestep.ecs.SimSystem;
import dev.sidestep.ecs.Team;
import dev.sidestep.ecs.ValueField;
import dev.sidestep.netcode.Pucks.Pilot;
import java.util.List;

/** The {@link Yard} with every kind of field, teams, dice and match-wide state, and the messages of a {@link Soak}. */
final class SoakGame {
    /** No client is ever on this team, or owns or is shown an entity of it. */
    static final int RIVAL_TEAM = 3;

    enum Tool {
        PICK,
        SPADE,
        ROPE
    }

    public static final class Mark extends SimComponent {
        public static final LongField VALUE = LongField.of("value");
    }

    public static final class Kit extends SimComponent {
        static final FloatField HEAT = FloatField.of("heat", -100, 100).precision(1.0 / 64);
        static final RotationField FACING = RotationField.of("facing");
        static final ValueField<String> NAME = ValueField.ofText("name", 6);
        static final ValueField<Tool> TOOL = ValueField.ofEnum("tool", Tool.class);
        static final List<Field> BAG = Field.integer("bag", 0, 99).array(6);
        static final Field PLAN = Field.integer("plan", 0, 999).sentToTeam();
        static final LongField LUCK = LongField.of("luck").sentToSimulators();
        static final LongField FATE = LongField.of("fate").sentToNobody();
    }

    public static final class Score extends SimComponent {
        static final Field BEATS = Field.integer("beats", 0, 1_000_000);
    }

    /** A client numbers these afresh in each cell, and the cell sends them back. */
    record Note(String cell, int number, String padding) {}

    /** Is broadcast in step, as {@link Score#BEATS} rises to this count. */
    record Beat(int count, long tick) {}

    static final MessageTypes MESSAGES =
            MessageTypes.builder().reliable(Note.class).inStep(Beat.class).build();

    static final Game GAME = Yard.builder()
            .components(Mark.class, Kit.class, Team.class)
            .matchWide(Score.class)
            .system(Phase.REACTION, KitSystem::new)
            .build();

    /** Each hop rolls the dice: some that a client foresees, and some that it cannot. */
    static final class KitSystem extends SimSystem {
        private static final List<Tool> TOOLS = List.of(Tool.values());

        private final Dice luck = Dice.predicted(this, Kit.LUCK);
        private final Dice fate = Dice.secret(this, Kit.FATE);

        KitSystem() {
            super(Aspect.all(Kit.class, Pilot.class));
        }

        @Override
        protected void process(Rows rows) {
            for (int i = 0; i < rows.size(); i++) {
                int row = rows.get(i);
                if (get(Pilot.AIR_TICKS, row) == Pucks.HOP_TICKS) {
                    set(Kit.HEAT, row, get(Kit.HEAT, row) / 2 + 40 * luck.fraction(row) - 20);
                    set(Kit.FACING, row, luck.fraction(row), luck.fraction(row), -luck.fraction(row), 0.25f);
                    set(Kit.TOOL, row, TOOLS.get(luck.between(row, 0, TOOLS.size() - 1)));
                    if (fate.isKnown(row)) {
                        set(Kit.BAG.get(fate.between(row, 0, Kit.BAG.size() - 1)), row, fate.between(row, 0, 99));
                    }
                }
            }
        }
    }

    private SoakGame() {}
}
