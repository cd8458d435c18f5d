package jetpack;

import com.artemis.Aspect;
import com.artemis.systems.IteratingSystem;
import dev.sidestep.movement.component.Movement;
import dev.sidestep.netcode.Client;
import dev.sidestep.netcode.View;
import java.util.function.Consumer;

/** A plain Artemis system, which draws each pilot as a line of text. */
final class Renderer extends IteratingSystem {
    private final Client client;
    private final Consumer<String> screen;

    Renderer(Client client, Consumer<String> screen) {
        super(Aspect.all(Sprite.class, Jetpack.class));
        this.client = client;
        this.screen = screen;
    }

    @Override
    protected void process(int artemisId) {
        long pilot = client.simulation().entity(artemisId);
        View view = client.view();
        String label = world.getMapper(Sprite.class).get(artemisId).label;
        String fuel = pilot == client.avatar() ? ", fuel " + Math.round(view.getDouble(pilot, Jetpack.FUEL)) : "";
        String flame = view.is(pilot, Jetpack.BURNING) ? ", burning" : "";
        screen.accept(label + " at height " + Math.round(view.getDouble(pilot, Movement.Z)) + fuel + flame);
    }
}
