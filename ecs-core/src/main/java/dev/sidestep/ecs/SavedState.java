package dev.sidestep.ecs;

import dev.sidestep.ecs.internal.engine.TableCopy;

/**
 * Everything in a simulation at one tick: which entities and components exist, and every field. Saving into the same
 * object again allocates nothing unless the world has grown.
 */
public final class SavedState {
    final TableCopy copy;

    SavedState(Game game) {
        copy = new TableCopy(game.schema);
    }

    /** The last tick that had run when the state was saved. */
    public long tick() {
        return copy.tick();
    }
}
