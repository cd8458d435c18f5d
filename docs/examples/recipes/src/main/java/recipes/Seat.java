package recipes;

import dev.sidestep.ecs.Field;
import dev.sidestep.ecs.LongField;
import dev.sidestep.ecs.SimComponent;

/** Whose character this is. */
public final class Seat extends SimComponent {
    static final LongField SECRET = LongField.of("secret").sentToNobody();
    static final Field PLAYER = Field.integer("player", 0, 3).sentToNobody();
}
