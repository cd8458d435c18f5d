package jetpack;

import dev.sidestep.ecs.EventType;
import dev.sidestep.ecs.Field;
import dev.sidestep.ecs.Game;
import dev.sidestep.ecs.Phase;
import dev.sidestep.ecs.SimComponent;

/** Lifts its wearer while the button is held. Run dry, it cools for a second and is then full again. */
public final class Jetpack extends SimComponent {
    static final int FULL = 45;

    static final Field THRUST = Field.button("thrust");
    static final Field BURNING = Field.flag("burning");
    static final Field FUEL = Field.integer("fuel", 0, FULL).startingAt(FULL).sentToOwner();
    static final Field COOLDOWN = Field.integer("cooldown", 0, 255).sentToOwner();
    static final EventType RAN_DRY = EventType.of("ran dry");

    static void install(Game.Builder game) {
        game.components(Jetpack.class).events(RAN_DRY).system(Phase.FORCES, JetpackSystem::new);
    }
}
