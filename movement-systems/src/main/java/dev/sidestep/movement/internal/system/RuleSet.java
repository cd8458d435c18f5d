package dev.sidestep.movement.internal.system;

import dev.sidestep.ecs.Game;
import dev.sidestep.ecs.SimSystem;
import dev.sidestep.movement.level.Sector;
import java.util.function.Supplier;

/** What differs between the rule sets. */
public interface RuleSet {
    /** Adds the systems, with {@code bodies} among them wherever the index of bodies must be brought up to date. */
    void addSystems(Game.Builder game, Supplier<? extends SimSystem> bodies);

    /** The sector whose floor a body put at this point stands on, or {@link Sector#NONE}. */
    int sectorAt(int x, int y);

    /** Of a spawned body, in fixed point. */
    int bodyRadius();

    /** Of a spawned body, in fixed point. */
    int bodyHeight();
}
