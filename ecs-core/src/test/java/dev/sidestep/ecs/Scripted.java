package dev.sidestep.ecs;

import com.artemis.Aspect;
import dev.sidestep.ecs.Rockets.Launcher;
import java.util.function.ObjIntConsumer;

/** A system that does whatever a test says to each launcher. */
final class Scripted extends SimSystem {
    private final ObjIntConsumer<SimSystem> action;

    Scripted(ObjIntConsumer<SimSystem> action) {
        super(Aspect.all(Launcher.class));
        this.action = action;
    }

    /** The rockets game, with such a system at its end. */
    static Game.Builder game(ObjIntConsumer<SimSystem> action) {
        return Rockets.builder().system(Phase.REACTION, () -> new Scripted(action));
    }

    @Override
    protected void process(Rows rows) {
        for (int i = 0; i < rows.size(); i++) {
            action.accept(this, rows.get(i));
        }
    }
}
