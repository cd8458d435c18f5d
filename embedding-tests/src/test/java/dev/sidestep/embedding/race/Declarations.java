package dev.sidestep.embedding.race;

import dev.sidestep.ecs.Field;
import dev.sidestep.ecs.LongField;
import dev.sidestep.ecs.SimComponent;
import java.util.List;

/** What a shrinker is tempted to remove: types that only hold others, and types and members that no code reads. */
public interface Declarations {
    final class Runner extends SimComponent {
        static final int GOAL = 30;

        static final Field RUN = Field.button("run");
        static final Field STRIDES = Field.integer("strides", 0, GOAL);
        static final LongField UNREAD = LongField.of("unread");
    }

    enum Medal {
        UNAWARDED,
        GOLD
    }

    record Lap(int number) {}

    interface Unread {
        enum Weather {
            RAIN
        }

        record Penalty(int seconds, List<Weather> excuses) {}
    }

    record Finish(Medal medal, List<Lap> laps, List<Unread.Penalty> penalties) {}
}
